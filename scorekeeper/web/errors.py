"""Error pages in the app's own style. They keep what was typed, and lead back to the game."""

from contextlib import suppress

from flask import (
    Flask,
    Response,
    abort,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from scorekeeper.store import games
from scorekeeper.store.db.faults import Fault
from scorekeeper.web.middleware.polling import GAME_PATH
from scorekeeper.web.storage import database

EXPIRED = (
    "This page had expired, so nothing was saved. Try again. "
    "If it keeps happening, allow cookies for this site."
)
LONGEST_ADDRESS = 8000

# These take a transaction for every few games, so that other tables' taps get their turn.
_DONE_IN_STEPS = {"imports.upload", "backups.restore", "players.rename", "erase.erase"}
_TITLES = {
    404: "Nothing here",
    413: "Too much",
    429: "Too many at once",
    500: "Something went wrong",
    503: "Busy",
}
_MESSAGES = {
    405: "This address doesn't take that kind of request.",
    413: "That was more than a form here can hold (64 KB). Go back and shorten it.",
    414: f"An address here has at most {LONGEST_ADDRESS:,} characters.",
    500: "The server couldn't do that. Go back to the game and check the last entry.",
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, error_page)
    app.register_error_handler(SecurityError, _wrong_host)
    app.register_error_handler(Fault, _fault_page)
    app.before_request(_check_address)


def error_page(error: HTTPException) -> ResponseReturnValue:
    if "key" in request.args:
        return _without_key("That link leads nowhere now. Ask for a new one.")
    status = error.code or 500
    message = EXPIRED if isinstance(error, CSRFError) else _MESSAGES.get(status, error.description)
    if status == 404 and request.url_rule is None:
        message = "There is no page at this address. Check that the link is whole."
    page = _page(_TITLES.get(status, "That didn't work"), message, status)
    return page, status, error.get_headers()


def _fault_page(fault: Fault) -> ResponseReturnValue:
    current_app.logger.error("%s %s: %s", request.method, request.endpoint, fault.in_full)
    if "key" in request.args:
        return _without_key(f"{fault.cause} Open that link again later.")
    what = "tap" if request.endpoint == "table.tap" else "change"
    if request.method != "POST":
        title, outcome = "Not available", "Try again in a moment."
    elif request.endpoint in _DONE_IN_STEPS:
        title, outcome = "Not finished", "Part of that may be done. Trying again does the rest."
    elif fault.may_be_saved:
        title, outcome = "Perhaps not saved", f"That {what} may not have been saved. Try again."
    else:
        title, outcome = "Not saved", f"That {what} was not saved. All before it is safe."
    return _page(title, outcome, 503, fault.cause), 503, {"Retry-After": "2"}


def _wrong_host(_error: SecurityError) -> Response:
    # No page can be built, because its links would need a host that can be trusted.
    return Response("This site isn't served under that name.\n", 400, mimetype="text/plain")


def _check_address() -> None:
    if len(request.path) + len(request.query_string) > LONGEST_ADDRESS:
        abort(414)
    # PostgreSQL can't even be asked about this character.
    if "\0" in request.path or b"%00" in request.query_string:
        abort(404, "There is no page at this address.")


def _without_key(message: str) -> ResponseReturnValue:
    """A page at a key link would leave the key in the address bar."""
    flash(message)
    return redirect(url_for("home.show"), 303)


def _page(title: str, message: str | None, status: int, cause: str = "") -> str:
    # A chosen file can't be put back into a form.
    may_retry = status in (429, 503) and not any(request.files.values())
    return render_template(
        "error.html",
        title=title,
        cause=cause,
        message=message,
        may_retry=may_retry,
        address=_game(status),
    )


def _game(status: int) -> str | None:
    """The address of the game that the request was about, unless that is what is missing."""
    if not (game := GAME_PATH.match(request.path)):
        return None
    with suppress(Fault):
        if status == 404 and games.revision_of(database(), game[1]) is None:
            return None
    return game[1]
