"""The server's one secret, and the keys that are derived from it. It is never in the database."""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from domain.record.canonical import tag
from domain.record.checkpoints import Signer
from service.errors import Damaged, Unavailable
from service.runtime.private_files import writing_privately

SECRET_BYTES = 32
_NONCE_BYTES = 12


class Keyring:
    def __init__(self, secret: bytes) -> None:
        def key_for(purpose: str) -> bytes:
            return hmac.digest(secret, tag(f"server/{purpose}"), "sha256")

        self.secret = secret
        self.signer = Signer(key_for("signing"))
        self.admin_token = urlsafe_b64encode(key_for("admin")[:24]).decode()
        self._snapshot_key = key_for("snapshots")
        self._import_key = key_for("imports")
        self._token_key = key_for("tokens")
        self._dice_key = key_for("dice")
        self._seed_cipher = AESGCM(key_for("seeds"))

    @classmethod
    def read(cls, file: Path) -> "Keyring | None":
        try:
            secret = bytes.fromhex(file.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return None
        except ValueError:
            secret = b""
        if len(secret) != SECRET_BYTES:
            raise Damaged(f"The key file {file} is damaged. Restore it from a backup.")
        _keep_private(file)
        return cls(secret)

    @classmethod
    def create(cls, file: Path) -> "Keyring":
        """If two processes race, both use the winner's."""
        with suppress(FileExistsError):
            cls(secrets.token_bytes(SECRET_BYTES)).write(file)
        return cls(bytes.fromhex(file.read_text()))

    def write(self, file: Path) -> None:
        with writing_privately(file, replace=False) as out:
            out.write(f"{self.secret.hex()}\n".encode())

    def seat_token(self, game: str, seat: str, salt: str) -> str:
        """Derived, so that a join link can be shown again although only its hash is stored."""
        mac = hmac.digest(self._token_key, f"{game}/{seat}/{salt}".encode(), "sha256")
        return urlsafe_b64encode(mac[:24]).decode()

    def admin_cookie(self, admin_token: str) -> str:
        """What a browser keeps. It can't be guessed, even if the admin token was badly chosen."""
        return self.seat_token("", f"admin/{admin_token}", "")

    def snapshot_mac(self, message: bytes) -> bytes:
        return hmac.digest(self._snapshot_key, message, "sha256")

    def import_mac(self, message: bytes) -> bytes:
        return hmac.digest(self._import_key, message, "sha256")

    def dice_secret(self, salt: str) -> str:
        """Derived, so that any node can reveal what another has called."""
        return hmac.digest(self._dice_key, salt.encode(), "sha256").hex()

    def seal(self, seed: bytes, game: str) -> str:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return (nonce + self._seed_cipher.encrypt(nonce, seed, game.encode())).hex()

    def unseal(self, sealed: str, game: str) -> bytes:
        try:
            data = bytes.fromhex(sealed)
            return self._seed_cipher.decrypt(
                data[:_NONCE_BYTES], data[_NONCE_BYTES:], game.encode()
            )
        except (InvalidTag, ValueError):
            raise Damaged(f"The sealed seed of game {game} has been altered.") from None


def _keep_private(file: Path) -> None:
    """A key that was copied here may have lost its permissions on the way."""
    if os.name == "posix" and file.stat().st_mode & 0o077:
        try:
            file.chmod(0o600)
        except OSError:
            raise Unavailable(f"Others can read {file}. Make it private: chmod 600.") from None
