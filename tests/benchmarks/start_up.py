import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measuring import Row, milliseconds


def help_text(bench):
    commands = [Path(sys.executable).with_name("whitecell"), "--help"], [sys.executable, "-c", ""]
    times = (milliseconds(subprocess.check_output, [command] * 21) for command in commands)
    yield Row("`whitecell --help`; a bare Python", *times, at_most=10)
