"""A throwaway PostgreSQL cluster on a loopback port, from whichever binaries are installed."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg
import pytest

PASSWORD = "the-database-password-of-the-tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """Gives the first true result. The deadline is only there so that a failure ends."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} never came true"
        time.sleep(0.05)
    return result


def _binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        pytest.skip("PostgreSQL is not installed, so only SQLite is tested")
    return Path(initdb).resolve().parent


class Cluster:
    def __init__(self, *, durable=False):
        self._binaries = _binaries()
        self._durable = durable
        self._numbers = count()
        # PostgreSQL won't run as root, and pytest's own folders are closed to other users.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="whitecell-postgres-"))
        self.port = free_port()

    def __enter__(self):
        self.put("password", PASSWORD.encode())
        self.give(self.folder)
        options = ["--username=whitecell", "--pwfile=password", "--auth=password", "--no-sync"]
        assert self._run("initdb", "--encoding=UTF8", "--locale=C", *options).wait() == 0
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(abruptly=True)
        shutil.rmtree(self.folder)

    def put(self, name, contents):
        file = self.folder / name
        file.write_bytes(contents)
        file.chmod(0o600)
        self.give(file)
        return file

    def give(self, path):
        if self._user:
            shutil.chown(path, self._user)

    def start(self, *options):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._process = self._run("postgres", *address, "-c", f"fsync={self._durable}", *options)
        eventually(self._answers)

    def stop(self, *, abruptly=False):
        """Abruptly is as in a crash: no checkpoint is made, so the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT if abruptly else signal.SIGINT)
        self._process.wait(timeout=60)

    def url(self, database):
        return f"postgresql://whitecell:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options="", name=None):
        name = name or f"test{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _answers(self):
        assert self._process.poll() is None, (self.folder / "log").read_text()
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def _run(self, program, *options):
        with (self.folder / "log").open("a") as log:
            command = [self._binaries / program, "-D", "data", *options]
            return subprocess.Popen(
                command, cwd=self.folder, user=self._user, stdout=log, stderr=log
            )
