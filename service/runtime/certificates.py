"""The certificate that the room is served with: the operator's, or one that is made and kept."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

from domain.errors import Malformed
from service.runtime.private_files import writing_privately

_LIFE = timedelta(days=730)  # Apple's devices refuse one that is good for more than 825 days.
_LONGEST_EXERCISE = timedelta(days=60)
_SLOW_CLOCK = timedelta(days=1)


@dataclass(frozen=True)
class Certificate:
    leaf: x509.Certificate
    tls: ssl.SSLContext

    @classmethod
    def read(cls, file: Path, key_file: Path | None = None) -> "Certificate":
        """Both are PEM. The first may hold the chain, and the key too."""
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            leaf = x509.load_pem_x509_certificates(file.read_bytes())[0]
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else "It holds none in PEM form"
            raise Malformed(f"Can't read the certificate {file}. {why}.") from None
        try:
            tls.load_cert_chain(file, key_file, password="")  # Or OpenSSL would wait for one.
        except OSError as error:
            is_there = not isinstance(error, ssl.SSLError)
            why = error.strerror if is_there else "It must be this certificate's, with no password"
            raise Malformed(f"Can't read the key in {key_file or file}. {why}.") from None
        return cls(leaf, tls)

    @property
    def fingerprint(self) -> str:
        """SHA-256, in pairs of digits, as a phone shows it."""
        return self.leaf.fingerprint(hashes.SHA256()).hex(" ").upper()

    @property
    def is_self_signed(self) -> bool:
        return self.leaf.issuer == self.leaf.subject

    @property
    def hosts(self) -> list[str]:
        """The names and addresses that it is good for."""
        given = (each.value for each in self.leaf.extensions)
        names = (each for each in given if isinstance(each, x509.SubjectAlternativeName))
        kinds = (x509.DNSName, x509.IPAddress)
        return [str(name.value) for each in names for name in each if isinstance(name, kinds)]

    def host_for(self, address: str) -> str:
        """A browser takes an authority's certificate only at a name that it was issued for."""
        if self.is_self_signed or address in self.hosts:
            return address
        return next((host for host in self.hosts if "*" not in host), address)


def kept_certificate(folder: Path, needed: Iterable[str], others: Iterable[str]) -> Certificate:
    """The same one for as long as it will do, since every phone must accept a new one again."""
    file, hosts = folder / "room.key", set(needed)
    with suppress(Malformed):
        kept = Certificate.read(file)
        is_fresh = datetime.now(UTC) + _LONGEST_EXERCISE < kept.leaf.not_valid_after_utc
        if is_fresh and hosts.issubset(kept.hosts):
            return kept
        hosts.update(kept.hosts)
    key = ec.generate_private_key(ec.SECP256R1())
    public = _self_signed(key, sorted({*hosts, *others})).public_bytes(Encoding.PEM)
    (folder / "room.crt").write_bytes(public)
    with writing_privately(file, replace=True) as out:
        out.write(public + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return Certificate.read(file)


def _self_signed(key: ec.EllipticCurvePrivateKey, hosts: list[str]) -> x509.Certificate:
    """It is no authority, so a device that trusts it trusts nothing else by it."""
    name, now = x509.Name.from_rfc4514_string("CN=whitecell"), datetime.now(UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _SLOW_CLOCK)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_general_name, hosts)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)
