"""The home page."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store import games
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
