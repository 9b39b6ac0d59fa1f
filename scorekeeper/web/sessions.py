"""The session cookie and its CSRF token. Each is signed or checked once, and not on every tap."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature

MOST_REMEMBERED = 1000


class Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        life = int(app.permanent_session_lifetime.total_seconds())
        self._checked = lru_cache(MOST_REMEMBERED)(lambda cookie: serializer.loads(cookie, life))

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            content = self._checked(request.cookies[self.get_cookie_name(app)])
        except (KeyError, BadSignature):
            return SecureCookieSession()
        return SecureCookieSession(deepcopy(content))

    def get_cookie_secure(self, app: Flask) -> bool:
        """By request, since a browser on plain http at home would never send such a cookie."""
        return request.is_secure


class Guard(CSRFProtect):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._passed = lru_cache(MOST_REMEMBERED)(lambda _sent: CSRFProtect.protect(self))  # type: ignore[no-untyped-call]

    def protect(self, apply_exemptions: bool = False) -> None:
        """A form like one that passed, in all that is checked, passes too. No route is exempt."""
        if request.method in ("GET", "HEAD", "OPTIONS") or not request.endpoint:
            return
        token, secret = request.form.get("csrf_token"), session.get("csrf_token")
        if token:
            self._passed((token, secret, request.is_secure and (request.host, request.referrer)))
        else:
            super().protect()  # type: ignore[no-untyped-call]


def init_app(app: Flask) -> None:
    Guard().init_app(app)  # type: ignore[no-untyped-call]
    app.session_interface = Sessions(app)
    # A token never expires, so one will do for all of a session's pages.
    token_for = lru_cache(MOST_REMEMBERED)(lambda _secret: generate_csrf())  # type: ignore[no-untyped-call]

    @app.template_global()
    def csrf_token() -> Any:
        secret = session.get("csrf_token")
        return token_for(secret) if secret else generate_csrf()  # type: ignore[no-untyped-call]

    @app.after_request
    def prolong(response: Response) -> Response:
        """The session outlives the browser's process, and starts its life anew with the keys."""
        # Even a look at it would make a browser's copy of a static file depend on its cookies.
        is_page = response.mimetype == "text/html"
        if is_page and session and (not session.permanent or "Set-Cookie" in response.headers):
            session.permanent = True
        return response
