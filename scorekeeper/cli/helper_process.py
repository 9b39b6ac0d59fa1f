"""A second process for heavy requests, such as an import or a PDF.

Python runs one thread at a time, so in the serving process they would slow every table's taps.
The helper is the same app. It starts with the first such request, and ends with its parent.
Its priority is not lowered, because a tap may be waiting for a lock that it holds.
"""

import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from multiprocessing.managers import BaseManager, RemoteError
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app

from scorekeeper.web import create_app
from scorekeeper.web.middleware.limits import HEAVY

Reply = tuple[str, list[tuple[str, str]], bytes]


class _Site:
    """The app, in the helper."""

    def __init__(self) -> None:
        self._app = create_app()

    def answer(self, environ: dict[str, Any], body: Path) -> Reply:
        with body.open("rb") as file:
            streams = {"wsgi.input": file, "wsgi.errors": sys.stderr}
            parts, status, headers = run_wsgi_app(self._app, environ | streams, buffered=True)
        return status, list(headers), b"".join(parts)


class _Helper(BaseManager):
    site: Callable[[], _Site]


_Helper.register("site", _Site)


class HeavyApart:
    """A WSGI site that answers all but the heavy requests itself."""

    def __init__(self, app: Flask) -> None:
        self._app, self._routes = app, app.url_map.bind("")
        self._starting = threading.Lock()
        self._site: _Site | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (self._is_heavy(environ) and (site := self._helpers_site())):
            return self._app(environ, start_response)
        texts = {name: value for name, value in environ.items() if isinstance(value, str)}
        # As a file, since an upload that the helper refuses should cost no memory.
        with TemporaryDirectory() as folder:
            body = Path(folder, "body")
            with body.open("wb") as file:
                shutil.copyfileobj(environ["wsgi.input"], file)
            status, headers, content = site.answer(texts, body)
        start_response(status, headers)
        return [content]

    def _is_heavy(self, environ: WSGIEnvironment) -> bool:
        try:
            return self._routes.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])[0] in HEAVY
        except HTTPException:
            return False

    def _helpers_site(self) -> _Site | None:
        """None while it can't start, as with the database down. The app then says what is wrong."""
        with self._starting:
            if not (self._site and multiprocessing.active_children()):
                self._site, helper = None, _Helper(ctx=multiprocessing.get_context("spawn"))
                helper.start(_prepare)
                try:
                    self._site = helper.site()
                except RemoteError:
                    helper.shutdown()
            return self._site


def _prepare() -> None:
    # Ctrl+C reaches both processes, and the parent lets its requests finish first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
