"""What every response tells the browser."""

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface

HEADERS = {
    # Our own frame is the sheet beside the table, on a wide screen without script.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Frame-Options": "SAMEORIGIN",
    # Over https the CSRF check needs our own Referer. No other site gets a game's address.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
OVER_HTTPS = {
    "Strict-Transport-Security": "max-age=31536000",
    "Cross-Origin-Opener-Policy": "same-origin",
}


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """By request, since a browser on plain http at home would never send such a cookie."""
        return request.is_secure


def init_app(app: Flask) -> None:
    app.session_interface = Sessions()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(HEADERS | OVER_HTTPS if request.is_secure else HEADERS)
        # Back must show the game as it is now.
        response.headers.setdefault("Cache-Control", "no-store")
        # The session outlives the browser's process, and starts its life anew with the keys.
        if session and (not session.permanent or "Set-Cookie" in response.headers):
            session.permanent = True
        return response
