"""Starts servers from a process that has already imported them, which saves two seconds each.

Each is still a process of its own, which runs the real command from its first line.
"""

import json
import os
import signal
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path

import psutil


def start(arguments, environment, log):
    """As `Popen` would, but that its exit status is not known."""
    reading, writing = os.pipe()
    request = json.dumps([arguments, environment]).encode()
    line = _line_to_the_parent()
    socket.send_fds(line, [request], [writing, log.fileno() if log else 2])
    os.close(writing)
    process = psutil.Process(int(line.recv(20)))
    process.stdout = os.fdopen(reading, "rb")
    return process


@cache
def _line_to_the_parent():
    """The parent ends when this process does, since the line then closes."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command = [sys.executable, "-c", "from tests.warm_start import be_the_parent; be_the_parent()"]
    with theirs:
        subprocess.Popen(command, stdin=theirs, cwd=Path(__file__).parents[1])
    return ours


def be_the_parent():
    import service.cli.commands.serve  # noqa: F401
    from service.cli.main import main

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # So that no server lingers once it has ended.
    line = socket.socket(fileno=os.dup(0))
    while (received := socket.recv_fds(line, 2**17, 2))[0]:
        request, outputs, *_ = received
        if child := os.fork():
            line.send(b"%d" % child)
            for output in outputs:
                os.close(output)
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for standard, output in enumerate([os.open(os.devnull, os.O_RDONLY), *outputs]):
            os.dup2(output, standard)
            os.close(output)
        sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
        line.close()
        arguments, environment = json.loads(request)
        os.environ.clear()
        os.environ.update(environment)
        sys.exit(main(arguments))
