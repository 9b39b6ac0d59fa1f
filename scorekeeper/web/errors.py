"""Error pages in the app's own style."""

from flask import Flask, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

EXPIRED = (
    "This page had expired, so nothing was saved. Try again. "
    "If it keeps happening, allow cookies for this site."
)

_TITLES = {404: "Nothing here", 413: "Too much", 500: "Something went wrong"}
_MESSAGES = {
    413: "That was more than a form here can hold (64 KB). Go back and shorten it.",
    500: "The server couldn't do that. Go back to the game and check the last entry.",
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, error_page)


def error_page(error: HTTPException) -> ResponseReturnValue:
    if "key" in request.args:
        # A page here would leave the key in the address bar.
        flash("That link leads nowhere now. Ask for a new one.")
        return redirect(url_for("home.show"), 303)
    status = error.code or 500
    page = render_template(
        "error.html",
        title=_TITLES.get(status, "That didn't work"),
        message=EXPIRED
        if isinstance(error, CSRFError)
        else _MESSAGES.get(status, error.description),
        address=None if status == 404 else (request.view_args or {}).get("address"),
    )
    return page, status, error.get_headers()
