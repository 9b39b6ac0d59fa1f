"""`scorekeeper serve`: start the server and print its addresses."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from wsgiref.types import WSGIApplication

import click
import segno

from scorekeeper.cli.errors import explained
from scorekeeper.cli.server import make_server
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import scorebooks
from scorekeeper.web import create_app
from scorekeeper.web.links import lan_addresses
from scorekeeper.web.middleware import limits

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def run_server(host: str | None, port: int, lan: bool) -> None:
    host = host or (EVERYWHERE if lan else LOOPBACK)
    # The port comes first, so that a new version started by mistake beside a running old one
    # stops before it has upgraded that one's tables. No request is taken until the block ends.
    with ExitStack() as stack, listen(lambda *request: app(*request), host, port) as port:
        with explained("start", "SCOREKEEPER_INSTANCE names another data folder."):
            app = create_app({"ON_THE_LAN": host == EVERYWHERE})
            database = stack.enter_context(closing(app.extensions["database"]))
            key = scorebooks.servers_own(database).key
        click.echo(f"Games are kept in {database}")
        announce(host, port, lan, key if sys.stdout.isatty() else None)


@contextmanager
def listen(app: WSGIApplication, host: str, port: int) -> Iterator[int]:
    """Open the port and give its number. After the block, serve until Ctrl+C or SIGTERM."""
    try:
        server = make_server(app, host, port, limits.THREADS)
    except (OSError, ValueError) as error:
        raise Refusal(
            f"Can't listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    yield getattr(server, "effective_port", port)
    with suppress(KeyboardInterrupt):
        server.run()


def announce(host: str, port: int, lan: bool, key: str | None) -> None:
    """Print the links to open. The key is None where the output may end up in a log."""

    def link(address: str) -> str:
        site = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
        return f"{site}scorebook?key={key}" if key else site

    click.echo(f"On this computer, open {link(LOOPBACK if host == EVERYWHERE else host)}")
    if lan:
        addresses = lan_addresses() if host == EVERYWHERE else [host]
        for number, address in enumerate(addresses):
            lead = "or, if that fails," if number else "On a phone on the same network, open"
            click.echo(f"{lead} {link(address)}")
        if not addresses:
            click.echo("This computer is on no network, so a phone can't reach it yet.")
        elif key:
            segno.make_qr(link(addresses[0])).terminal(compact=True)
    if key:
        click.echo("Whoever has this link can keep score in your scorebook. Ctrl+C stops the app.")
    else:
        click.echo("The scorebook's key link and QR code are printed only to a terminal.")
