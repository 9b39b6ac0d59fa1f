"""The files of static/, under an address that changes with their content."""

import gzip
import hashlib
import json
import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import brotli
from flask import Flask, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import Environment, FileSystemLoader

from scorekeeper.language.messages import ENGLISH, Language, current_language
from scorekeeper.web.instance import shipped
from scorekeeper.web.phone.bundles import BUNDLES, bundled, bundles
from scorekeeper.web.phone.messages import Translations, translations
from scorekeeper.web.phone.templates import compiled_templates

A_YEAR = 365 * 24 * 60 * 60
# Released addresses. Home screens and pages that a phone has kept still ask for them.
MOVED = {
    "device.js": "screens/device.js",
    "live.js": "sync/live.js",
    "outbox.js": "sync/waiting-forms.js",
    "keyboard.js": "screens/keyboard.js",
    "screen.js": "screens/screen.js",
    "icon.svg": "icons/icon.svg",
    "icon-180.png": "icons/icon-180.png",
    "icon-192.png": "icons/icon-192.png",
    "icon-512.png": "icons/icon-512.png",
}
_IMPORT = re.compile(rb'^@import "(.+)";', re.MULTILINE)
_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}
# Not the system's table: Windows often lists scripts as plain text, which browsers won't run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("application/manifest+json", ".webmanifest")


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    """By their paths in static/, as they are sent."""
    fingerprint: str
    """One for all, in the path, so that a script's imports get it too."""
    sources: dict[str, str]
    """The scripts and the templates whose messages a phone needs."""


@cache
def assets() -> Assets:
    """The files of static/, with the styles joined, and the scripts and templates bundled."""
    folder = shipped("static")
    paths = sorted(path for path in folder.rglob("[!.]*.*") if path.suffix != ".ts")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    styles = _IMPORT.sub(lambda line: files[line[1].decode()], files["style.css"])
    files["style.css"] = _COMMENT.sub(b"", styles)
    loader = FileSystemLoader(shipped("templates"))
    jinja = Environment(loader=loader, trim_blocks=True, lstrip_blocks=True)
    compiled, templates = compiled_templates(jinja)
    scripts = {name: _text(content) for name, content in files.items() if name.endswith(".js")}
    files |= {
        name: text.encode() for name, text in (compiled | bundles(scripts | compiled)).items()
    }
    sources = {name: scripts[name] for name in bundled(scripts | compiled) if name in scripts}
    sources |= {name: loader.get_source(jinja, name)[0] for name in templates}
    # A phone keeps the empty page too, so a change to its frame is a new version.
    frame = loader.get_source(jinja, "base.html")[0].encode()
    return Assets(
        files, hashlib.sha256(b"".join([*files.values(), frame])).hexdigest()[:8], sources
    )


@cache
def _compressed(name: str, encoding: str) -> bytes:
    """Pages are compressed quickly. These never change, so they are worth doing well."""
    return _COMPRESSORS[encoding](assets().files[name])


def _text(content: bytes) -> str:
    """A checkout on Windows may have other line endings."""
    return content.decode().replace("\r\n", "\n")


def kept_offline() -> list[str]:
    """The files that a phone keeps, from the site's root."""
    names = [*BUNDLES, "style.css", "app.webmanifest", "icons/icon.svg"]
    return [f"static/{assets().fingerprint}/{name}" for name in names]


def service_worker_script(shell: str) -> bytes:
    """It changes with every file, which makes a browser fetch them all anew."""
    site = {"version": assets().fingerprint, "shell": shell, "files": kept_offline()}
    return f"const SITE = {json.dumps(site)};\n".encode() + assets().files["service-worker.js"]


@cache
def _translations(language: Language) -> Translations:
    return {} if language == ENGLISH else translations(language, assets().sources)


def init_app(app: Flask) -> None:
    files, current = assets().files, assets().fingerprint
    app.add_template_global(lambda: _translations(current_language()), "script_messages")

    def serve(filename: str) -> Response:
        content = files.get(filename) or abort(404)
        response = Response(content, mimetype=_TYPES.guess_type(filename)[0])
        encoding = request.accept_encodings.best_match(_COMPRESSORS)
        if encoding and response.mimetype != "image/png":
            response.data, response.content_encoding = _compressed(filename, encoding), encoding
        return response

    @app.get("/static/<fingerprint>/<path:filename>")
    def static(fingerprint: str, filename: str) -> ResponseReturnValue:
        if filename in MOVED:
            # Under the same fingerprint, or a page would load two copies of one module.
            return redirect(url_for("static", fingerprint=fingerprint, filename=MOVED[filename]))
        response = serve(filename)
        if fingerprint == current:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response

    # A service worker looks after only the addresses below its own.
    @app.get("/service-worker.js")
    def service_worker() -> Response:
        return Response(service_worker_script("offline"), mimetype="text/javascript")

    @app.url_defaults
    def add_fingerprint(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values.setdefault("fingerprint", current)
