"""boardgame.io, playing a small game of ours. It neither signs nor syncs to disk."""

import json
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
    printed = subprocess.check_output(["node", "peer.js", str(bench.size(5000))], cwd=folder)
    return {name: Figure(rate, "moves/s") for name, rate in json.loads(printed).items()}
