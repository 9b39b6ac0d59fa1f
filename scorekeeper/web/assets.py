"""The files of static/, under an address that changes with their content."""

import gzip
import hashlib
import mimetypes

from flask import Flask, Response, abort, request

from scorekeeper.web.instance import shipped

A_YEAR = 365 * 24 * 60 * 60
# Not the system's table: Windows often lists scripts as plain text, which browsers won't run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("application/manifest+json", ".webmanifest")


def init_app(app: Flask) -> None:
    files = {path.name: path.read_bytes() for path in sorted(shipped("static").glob("[!.]*.*"))}
    # One for all, in the path, so that a script's imports get it too.
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    # Pages are compressed quickly. These never change, so they are worth doing well.
    packed = {name: gzip.compress(content, mtime=0) for name, content in files.items()}

    def serve(filename: str) -> Response:
        content = files.get(filename) or abort(404)
        response = Response(content, mimetype=_TYPES.guess_type(filename)[0])
        if len(packed[filename]) < 0.9 * len(content) and request.accept_encodings["gzip"]:
            response.data, response.content_encoding = packed[filename], "gzip"
        return response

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
