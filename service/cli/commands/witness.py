"""Run a witness, which cosigns other installations' registers of plays."""

from typing import Annotated

from typer import Argument, Option

from domain.record.checkpoints import VerifierKey
from service.api.witness import WitnessOffice, witness_api
from service.cli.terminal import reply
from service.runtime.http_server import HttpServer
from service.runtime.sockets import listening, url_of
from service.settings import Settings


def command(
    name: Annotated[str, Argument(help="Its own, such as audit.example.org/witness.")],
    key: Annotated[list[str], Option(help="A host's verifier key. May be repeated.")],
    host: str = "127.0.0.1",
    port: int = 8001,
) -> None:
    folder = Settings.from_environment().data / "witness"
    office = WitnessOffice(name, folder, [VerifierKey.parse(each) for each in key])
    with listening(host, port) as listeners:
        server = HttpServer(witness_api(office), lambda: None)
        url = url_of("http", host, listeners[0].getsockname()[1])
        for listener in listeners:
            server.add(listener)
        own = str(office.cosigner.key)
        reply({"key": own, "url": url}, f"Give the host this: WHITECELL_WITNESSES={own}@{url}")
        server.run()
