"""What every response tells the browser."""

from flask import Flask, Response, request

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


def init_app(app: Flask) -> None:
    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(HEADERS | OVER_HTTPS if request.is_secure else HEADERS)
        # Back must show the game as it is now.
        response.headers.setdefault("Cache-Control", "no-store")
        return response
