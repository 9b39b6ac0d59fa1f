"""Chooses the language of each request, from those in the setting LANGUAGES."""

from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIEnvironment

from babel import negotiate_locale
from flask import Flask
from werkzeug.http import parse_accept_header

from scorekeeper.language.messages import Language, speaking


def init_app(app: Flask) -> None:
    site = app.wsgi_app

    # Around all of Flask, so that a request refused before its view is answered in it too.
    # There is no Vary header: pages are never stored, and static files hold no messages.
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        language = best_language(environ.get("HTTP_ACCEPT_LANGUAGE"), app.config["LANGUAGES"])
        with speaking(language):
            return site(environ, start_response)

    app.wsgi_app = answer  # type: ignore[method-assign]


def best_language(accept_language: str | None, offered: Sequence[Language]) -> Language:
    """The language that the browser likes best, or else the first that is offered."""
    by_code = {language.code.lower(): language for language in offered}
    accepted = parse_accept_header(accept_language)
    wanted = [tag.lower().replace("-", "_") for tag, quality in accepted if quality > 0]
    code = negotiate_locale(wanted, by_code, aliases={})
    return by_code[code] if code else offered[0]
