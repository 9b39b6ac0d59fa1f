"""The home page, and the link that opens a scorebook."""

from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store import games, scorebooks
from scorekeeper.store.games import StoredGame
from scorekeeper.web import access
from scorekeeper.web.storage import database

blueprint = Blueprint("home", __name__)

PAGE = 10
LAST_PAGE = 100_000


@dataclass(frozen=True)
class Shelf:
    """One page of a list of games, with the addresses of its neighbours."""

    games: list[StoredGame]
    newer: str | None
    older: str | None


@blueprint.get("/")
def show() -> ResponseReturnValue:
    if held := access.held():
        access.hold(held[0])
    return render_template(
        "home.html", playing=_shelf("playing", False), finished=_shelf("finished", True)
    )


# The key travels in the query, which neither Flask nor waitress writes to a log.
@blueprint.get("/scorebook")
def open_scorebook() -> ResponseReturnValue:
    key = request.args.get("key", "")
    found = scorebooks.opened_by(database(), [key] if access.KEY.fullmatch(key) else [])
    if not found:
        abort(404, "This link opens no scorebook here. Check that the whole link was copied.")
    access.hold(found[0])
    return redirect(url_for(".show"), 303)


def _shelf(name: str, finished: bool) -> Shelf:
    def link(page: int) -> str:
        return f"{url_for('.show')}?{name}={page}#{name}"

    page = min(max(request.args.get(name, 1, type=int), 1), LAST_PAGE)
    ids = [scorebook.id for scorebook in access.held()]
    found = games.latest(database(), ids, finished=finished, skip=(page - 1) * PAGE, most=PAGE + 1)
    return Shelf(
        found[:PAGE],
        newer=link(page - 1) if page > 1 else None,
        older=link(page + 1) if len(found) > PAGE else None,
    )
