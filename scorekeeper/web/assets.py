"""The files of static/, under addresses that change with their content."""

import hashlib
import mimetypes
from dataclasses import dataclass

from flask import Flask, Response, abort, request

from scorekeeper.web.instance import shipped

A_YEAR = 365 * 24 * 60 * 60
# Not the system's table: Windows often lists scripts as plain text, which browsers won't run.
_TYPES = mimetypes.MimeTypes()


@dataclass(frozen=True)
class Asset:
    content: bytes
    fingerprint: str


def init_app(app: Flask) -> None:
    assets = {}
    for path in shipped("static").glob("[!.]*.*"):
        content = path.read_bytes()
        assets[path.name] = Asset(content, hashlib.sha256(content).hexdigest()[:8])

    @app.get("/static/<filename>")
    def static(filename: str) -> Response:
        asset = assets.get(filename) or abort(404)
        response = Response(asset.content, mimetype=_TYPES.guess_type(filename)[0])
        if request.args.get("v") == asset.fingerprint:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response

    @app.url_defaults
    def add_fingerprint(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["v"] = assets[values["filename"]].fingerprint
