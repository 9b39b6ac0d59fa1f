"""What may stand between a watcher and the app, each on loopback. Each gives its address."""

import os
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from scorekeeper.web import create_app
from tests.postgresql import free_port

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
ONLY_HERE = "{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n"


@contextmanager
def caddy(server, folder):
    """With the project's Caddyfile, but for the addresses."""
    if not shutil.which("caddy"):
        pytest.skip("Caddy isn't installed")
    upstream = f"to 127.0.0.1:{server.port}"
    text, found = re.subn(r"dynamic a app 8000 \{[^}]*\}", upstream, CADDYFILE.read_text())
    assert found == 1
    assert text.startswith("{\n")
    (folder / "Caddyfile").write_text(ONLY_HERE + text.removeprefix("{\n"))
    port = free_port()
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    settings = {"PATH": os.environ["PATH"], "SITE": f"http://127.0.0.1:{port}", **homes}
    process = subprocess.Popen(["caddy", "run", "--config", "Caddyfile"], cwd=folder, env=settings)
    try:
        while not _is_listening(port):
            assert process.poll() is None, "Caddy didn't start."
            time.sleep(0.02)
        yield settings["SITE"]
    finally:
        process.kill()
        process.wait()


def _is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def buffering_proxy(server):
    """It passes a reply on only once it has all of it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with (
                suppress(OSError, HTTPException),
                closing(HTTPConnection("127.0.0.1", server.port)) as upstream,
            ):
                upstream.request("GET", self.path, headers=dict(self.headers))
                reply = upstream.getresponse()
                body = reply.read()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

    with _serving(ThreadingHTTPServer(("127.0.0.1", 0), Handler)) as url:
        yield url


@contextmanager
def plain_wsgi_server(server):
    """Werkzeug's, on the same database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCOREKEEPER_INSTANCE", str(server.instance))
        app = create_app()
    with (
        closing(app.extensions["database"]),
        _serving(make_server("127.0.0.1", 0, app, threaded=True)) as url,
    ):
        yield url


@contextmanager
def _serving(server):
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
