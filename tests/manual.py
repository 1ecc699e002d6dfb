"""Following a page of the manual, as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import ROOT, environment


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks_of(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))


def run_shell(script, folder):
    """Gives what it printed, with the spaces and line breaks of tables evened out."""
    if os.name != "posix":
        pytest.skip("The manual's commands are for a POSIX shell")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = environment(folder / "data") | {"PATH": path, "COLUMNS": "300"}
    done = subprocess.run(
        ["sh", "-e"], input=script, cwd=folder, env=variables, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())
