"""A wire between the nodes and PostgreSQL, which can be cut just as a commit is acknowledged."""

import re
import socket
from contextlib import suppress
from threading import Event, Thread

# PostgreSQL sends this once it has committed. The read models insert only one row at a time.
_APPENDED = re.compile(rb"INSERT 0 ([2-9]|\d\d+)\x00")


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._cut_next = Event()
        self.port = self._listener.getsockname()[1]
        self.commits_cut = 0

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self._listener.close()

    def through(self, url):
        return url.replace(f":{self._target[1]}/", f":{self.port}/")

    def cut_the_next_commit(self):
        self._cut_next.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, node):
        with node, suppress(OSError), socket.create_connection(self._target) as database:
            requests = Thread(target=self._carry, args=(node, database), daemon=True)
            requests.start()
            self._carry(database, node)
            requests.join()

    def _carry(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if self._cut_next.is_set() and _APPENDED.search(data):
                    self._cut_next.clear()
                    self.commits_cut += 1
                    break
                sink.sendall(data)
        _hang_up(source, sink)


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
