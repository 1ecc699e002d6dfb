"""A device that signs and adds to the dice. It is written from the manual's format section."""

import json
import secrets
from base64 import b64encode
from hashlib import sha256

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils


def tagged(purpose, text):
    return f"whitecell/2/{purpose}\0{text}".encode()


class Device:
    def __init__(self, game, seat):
        self.game, self.seat, self.previous, self.numbers = game, seat, "", {}
        self._private = ec.generate_private_key(ec.SECP256R1())
        point = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        public = b64encode(self._private.public_key().public_bytes(*point)).decode()
        self.key = sha256(tagged("key", public)).hexdigest()[:32]
        game.send(seat, type="enrol", public=public)

    def sign(self, purpose, text):
        signature = self._private.sign(tagged(purpose, text), ec.ECDSA(hashes.SHA256()))
        return b64encode(
            b"".join(n.to_bytes(32) for n in utils.decode_dss_signature(signature))
        ).decode()

    def signed(self, command, **otherwise):
        _, size, root, *_ = self.game.get(self.seat, "/history")["checkpoint"].split("\n")
        seen = {"game": self.game.id, "seat": self.seat, "size": int(size), "root": root}
        seen["nonce"] = secrets.token_hex(16)
        statement = json.dumps(seen | {"previous": self.previous, "command": command} | otherwise)
        return {
            "key": self.key,
            "statement": statement,
            "signature": self.sign("command", statement),
        }

    def post(self, signed):
        reply = self.game.call(self.seat, "POST", "/commands/signed", json=signed)
        if reply.status_code == 200:
            self.previous = sha256(tagged("command", signed["statement"])).hexdigest()
        return reply

    def send(self, **command):
        reply = self.post(self.signed(command))
        assert reply.status_code == 200, reply.text
        return reply.json()

    def pledge(self, number=None):
        number = number or secrets.token_hex(32)
        pledged = sha256(tagged("number", number)).hexdigest()
        self.numbers[pledged] = number
        sent = {"key": self.key, "signature": self.sign("pledge", f"{self.game.id} {pledged}")}
        assert self.game.call(self.seat, "PUT", f"/pledges/{pledged}", json=sent).status_code == 204

    def answer(self, events):
        """Show its number, if these events call it."""
        calls = (event["data"] for event in events if event["type"] == "DiceCalled")
        for pledge in (pledge for call in calls for pledge in call.get("pledges", ())):
            if number := self.numbers.get(pledge["hash"]):
                self.game.call(self.seat, "PUT", f"/numbers/{number}")
