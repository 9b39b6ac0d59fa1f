"""The lists of games: the home page and the history."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.rules.players import likeness
from scorekeeper.store import deletion, game_lists
from scorekeeper.store.results import PLAYER, RULES
from scorekeeper.web import access
from scorekeeper.web.presenters.pagination import shelf
from scorekeeper.web.storage import database

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> ResponseReturnValue:
    if held := access.held():
        access.hold(held[0])
    latest = partial(game_lists.latest, database(), [scorebook.id for scorebook in held])
    playing, finished = (
        shelf("playing", 10, partial(latest, False)),
        shelf("finished", 5, partial(latest, True)),
    )
    return render_template("scorebook/home.html", playing=playing, finished=finished)


@blueprint.get("/history")
def history() -> ResponseReturnValue:
    scorebook, year = access.current_id(), request.args.get("year", 0, type=int)
    player, rules = (likeness(request.args.get(kind, "")) for kind in (PLAYER, RULES))
    wanted = game_lists.Wanted(player, rules, year if FIRST_YEAR <= year <= LAST_YEAR else None)
    return render_template(
        "scorebook/history.html",
        found=shelf("page", 20, partial(game_lists.history, database(), scorebook, wanted)),
        wanted=wanted,
        players=game_lists.labels(database(), scorebook, PLAYER),
        rules=game_lists.labels(database(), scorebook, RULES),
        years=game_lists.years(database(), scorebook),
    )


@blueprint.get("/history/deleted")
def deleted() -> ResponseReturnValue:
    deletion.purge(database())
    found = shelf("page", 20, partial(game_lists.deleted, database(), access.current_id()))
    return render_template(
        "scorebook/deleted.html", found=found, days=deletion.UNDO_DELETION_FOR.days
    )
