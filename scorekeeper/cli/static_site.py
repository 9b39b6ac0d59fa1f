"""`scorekeeper static-site`: the phone's screens as files that any static host can serve."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from flask import render_template

from scorekeeper.cli.errors import explained
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web import create_app
from scorekeeper.web.assets import assets, kept_offline, service_worker_script
from scorekeeper.web.instance import sqlite_in
from scorekeeper.web.phone.offline_views import current_kit


def write_site(folder: Path) -> None:
    """An earlier site is replaced, but for its static files: an open page may still want them."""
    with explained("write the site"):
        is_ours = any(folder.glob("static/*/phone.js"))
        if (folder / "index.html").exists() and not is_ours:
            raise Refusal(f"{folder} holds another site's index.html. Give an empty folder.")
        for name, content in _files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    click.echo(f"Wrote the site to {folder}. Put that folder on any https host.")


def _files() -> dict[str, bytes]:
    static = f"static/{assets().fingerprint}/"
    icons = [name for name in assets().files if name.startswith("icons/")]
    names = [*(path.removeprefix(static) for path in kept_offline()), *icons]
    files = {static + name: assets().files[name] for name in names}
    return files | {"service-worker.js": service_worker_script("./"), "index.html": _page()}


def _page() -> bytes:
    with TemporaryDirectory() as scratch:
        app = create_app(
            {"INSTANCE": scratch, "DATABASE_URL": sqlite_in(Path(scratch)), "TRUSTED_HOSTS": None}
        )
        with closing(app.extensions["database"]), app.test_request_context():
            page = render_template("phone/shell.html", kit=current_kit())
    # So that it works under any path.
    return page.replace('"/static/', '"static/').encode()
