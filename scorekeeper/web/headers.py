"""What every response tells the browser."""

from flask import Flask, Response, session

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    # Over https the CSRF check needs our own Referer. No other site gets a game's address.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Back must show the game as it is now.
    "Cache-Control": "no-store",
}


def init_app(app: Flask) -> None:
    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        # Pages with forms renew the session, so that it outlives the browser's process.
        if response.mimetype == "text/html" and session:
            session.permanent = True
        return response
