"""The session cookie and the CSRF check."""

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect


class SecureOnHttps(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """Decided for each request: on plain http at home, a Secure cookie is never sent back."""
        return request.is_secure


def init_app(app: Flask) -> None:
    CSRFProtect(app)  # type: ignore[no-untyped-call]
    app.session_interface = SecureOnHttps()
    app.after_request(_prolong)


def _prolong(response: Response) -> Response:
    """Make the session outlast the browser, and renew it whenever the key cookies are renewed."""
    # Reading the session adds "Vary: Cookie", which would spoil the caching of static files.
    if response.mimetype != "text/html" or not session:
        return response
    if not session.permanent or "Set-Cookie" in response.headers:
        session.permanent = True
    return response
