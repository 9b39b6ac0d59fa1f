"""Trusting a reverse proxy's headers, at the right place among the WSGI wrappers."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.web.middleware.headers import with_headers
from scorekeeper.web.middleware.health import with_health
from scorekeeper.web.middleware.polling import answering_polls


def init_app(app: Flask) -> None:
    site = with_headers(app.wsgi_app)
    if proxies := app.config["PROXIES"]:
        # Each proxy adds to the list of addresses, but sets the scheme and host anew.
        site = ProxyFix(site, x_for=proxies, x_proto=1, x_host=1)
    database = app.extensions["database"]
    app.wsgi_app = with_health(answering_polls(site, database), database)  # type: ignore[assignment,method-assign]
