"""The files of static/, under an address that changes with their content."""

import hashlib
import mimetypes

from flask import Flask, Response, abort

from scorekeeper.web.instance import shipped

A_YEAR = 365 * 24 * 60 * 60
# Not the system's table: Windows often lists scripts as plain text, which browsers won't run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("application/manifest+json", ".webmanifest")


def init_app(app: Flask) -> None:
    files = {path.name: path.read_bytes() for path in sorted(shipped("static").glob("[!.]*.*"))}
    # One for all, in the path, so that a script's imports get it too.
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]

    def serve(filename: str) -> Response:
        content = files.get(filename) or abort(404)
        return Response(content, mimetype=_TYPES.guess_type(filename)[0])

    @app.get("/static/<fingerprint>/<filename>")
    def static(fingerprint: str, filename: str) -> Response:
        response = serve(filename)
        if fingerprint == current:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response

    # A service worker looks after only the addresses below its own.
    @app.get("/service-worker.js")
    def service_worker() -> Response:
        return serve("service-worker.js")

    @app.url_defaults
    def add_fingerprint(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["fingerprint"] = current
