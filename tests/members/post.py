"""A mail server and a chat server on loopback, which keep what they are sent."""

import json
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from aiosmtpd.controller import Controller

from tests.postgres import free_port


class Post:
    def __init__(self):
        self.letters, self.chat = [], []
        self.is_refusing = False
        self.may_answer = Event()
        self.may_answer.set()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_refusing:
            return "451 Try later"
        letter = message_from_bytes(envelope.content, policy=policy.default)
        self.letters.append((*envelope.rcpt_tos, letter))
        return "250 OK"

    def headlines(self):
        """Of the letters that have come since it was last asked."""
        taken, self.letters = self.letters, []
        return sorted(
            (to.partition("@")[0], each["Subject"].partition(" in ")[0]) for to, each in taken
        )

    def chat_server(self):
        post = self

        class Hook(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = self.rfile.read(int(self.headers["Content-Length"]))
                post.chat.append((self.path, json.loads(sent)))
                post.may_answer.wait(60)
                self.send_response(307 if self.path == "/moved" else 200)
                self.send_header("Location", "/elsewhere")
                self.end_headers()

        return ThreadingHTTPServer(("127.0.0.1", 0), Hook)


@contextmanager
def post_office():
    post = Post()
    mail = Controller(post, hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    mail.start()
    with post.chat_server() as chat:
        Thread(target=chat.serve_forever, daemon=True).start()
        post.chat_url = f"http://127.0.0.1:{chat.server_port}"
        post.variables = {
            "WHITECELL_MAIL_SERVER": f"mailto://127.0.0.1:{mail.port}?from=games@example.org",
            "WHITECELL_WEBHOOK_HOSTS": post.chat_url,
            "WHITECELL_URL": "https://games.example.org/",
        }
        try:
            yield post
        finally:
            post.may_answer.set()
            chat.shutdown()
            mail.stop()
