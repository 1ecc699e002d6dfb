"""boardgame.io, playing a small game of ours. It neither signs nor syncs to disk."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.benchmarks.measuring import Figure

PACKAGES = ("boardgame.io@0.50.2", "node-persist@3.1.0")


def measure(bench):
    folder = bench.folder / "peer"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("peer.js"), folder)
    install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PACKAGES]
    subprocess.run(install, check=True)

    def rates(mode, *options):
        command = ["node", "peer.js", str(bench.size(5000)), *options]
        printed = subprocess.check_output(command, cwd=folder, env=os.environ | {"NODE_ENV": mode})
        return {name: Figure(rate, "moves/s") for name, rate in json.loads(printed).items()}

    # As installed, it checks each state. In production mode it doesn't, and replays faster.
    return rates("", "serve") | {"unchecked": rates("production")["replayed"]}
