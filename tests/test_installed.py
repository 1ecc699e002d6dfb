"""The product as it is installed: outside the checkout, beside a user's own files."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.server import ROOT, environment

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
SOURCES = ("domain", "projections", "scenarios", "service")


def from_a_wheel(folder):
    return ROOT


def from_git(folder):
    repository = folder / "repository"
    for source in SOURCES:
        shutil.copytree(
            ROOT / source, repository / source, ignore=shutil.ignore_patterns("node_modules")
        )
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--message", "All", "--no-gpg-sign"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return f"git+{repository.as_uri()}"


def install(source, folder):
    """Into an environment of its own, which borrows this one's dependencies."""
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source], check=True)
    venv.create(folder / "env")
    python = folder / "env/bin/python"
    wheel = next(folder.glob("*.whl"))
    subprocess.run([*PIP, "--python", python, "install", *OFFLINE, wheel], check=True)
    packages = next(folder.glob("env/lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "env/bin/whitecell"


@pytest.mark.parametrize("source", [from_a_wheel, pytest.param(from_git, marks=pytest.mark.long)])
def test_it_plays_and_verifies_and_catches_one_changed_die(source, tmp_path):
    if source is from_git and not shutil.which("git"):
        pytest.skip("git is not installed")
    command = install(source(tmp_path), tmp_path)
    work = tmp_path / "work"
    (work / "scenarios").mkdir(parents=True)
    (work / "service.py").write_text("raise SystemExit('the wrong service')")
    settings = environment(tmp_path / "data")
    del settings["PYTHONPATH"]

    def whitecell(*arguments):
        done = subprocess.run(
            [command, *arguments, "--json"], cwd=work, env=settings, stdout=subprocess.PIPE
        )
        return done.returncode, json.loads(done.stdout)

    for how in (("--script", "story"), ("--seed", "1")):
        assert whitecell("play", "waterloo", *how, "--out", "w.jsonl")[0] == 0
        status, audit = whitecell("verify", "w.jsonl")
        assert (status, audit["verdict"]) == (0, "verified")

    lines = [json.loads(line) for line in (work / "w.jsonl").read_text().splitlines()]
    roll = next(line["event"] for line in lines[1:-1] if line["event"]["type"] == "DiceRolled")
    roll["data"]["faces"][0] = roll["data"]["faces"][0] % 6 + 1
    (work / "w.jsonl").write_text("\n".join(map(json.dumps, lines)))
    status, audit = whitecell("verify", "w.jsonl")
    assert (status, audit["verdict"], audit["first_bad_event"]) == (1, "failed", roll["n"])
