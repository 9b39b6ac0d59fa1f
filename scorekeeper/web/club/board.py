"""A tournament's own address: the room's board, for a TV and for every phone."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.rules.players import likeness
from scorekeeper.store.club.revisions import version_of
from scorekeeper.store.club.tournaments import StoredTournament
from scorekeeper.web import access
from scorekeeper.web.club import polling
from scorekeeper.web.club.board_presenter import board_of
from scorekeeper.web.club.loading import organises, tournament_at
from scorekeeper.web.club.tables import tables_held
from scorekeeper.web.links import Link, link_to
from scorekeeper.wording.club.points import points

blueprint = Blueprint("board", __name__, url_prefix="/tournaments/<address>")

_ME = "entrant"


@blueprint.get("")
def show(address: str) -> ResponseReturnValue:
    if polling.is_unchanged(address):
        return "", 304
    stored = tournament_at(address)
    if "me" in request.args:
        here = url_for(".show", address=address)
        me = _entrant(stored, request.args["me"])
        access.set_cookie(_ME, "" if me is None else quote(stored.tournament.names[me]), here)
        return redirect(here, 303)
    return polling.tagged(stored, _page(stored))


@blueprint.get("/find")
def find(address: str) -> ResponseReturnValue:
    """A page of its own, so that no refresh takes a name from under a finger."""
    if polling.is_unchanged(address):
        return "", 304
    stored = tournament_at(address)
    return polling.tagged(stored, render_template("club/find.html", **_values(stored)))


@blueprint.get("/standings.json")
def as_json(address: str) -> ResponseReturnValue:
    if polling.is_unchanged(address):
        return "", 304
    stored = tournament_at(address)
    return polling.tagged(stored, jsonify(rounds=_rounds(stored), standings=_standings(stored)))


def _page(stored: StoredTournament) -> str:
    """With `?watch`, an organiser gets what everybody else does. With `?all`, a large screen
    gets the page that scrolls."""
    may_organise = organises(stored)
    is_organising = may_organise and "watch" not in request.args
    flags = [flag for flag in ("watch", "all") if flag in request.args]
    link = link_to("board.show", address=stored.address)
    return render_template(
        "club/board.html",
        may_organise=may_organise,
        is_organising=is_organising,
        fills_the_screen=not (is_organising or "all" in flags),
        flags=flags,
        turn=request.args.get("page", 0, type=int),
        held=tables_held(stored),
        link=link,
        qr_code=_qr_code(link),
        **_values(stored),
    )


def _values(stored: StoredTournament) -> dict[str, Any]:
    return {
        "stored": stored,
        "board": board_of(stored, _entrant(stored, unquote(request.cookies.get(_ME, "")))),
        "version": version_of(stored),
        "is_poll": polling.is_poll(),
        "points": points,
    }


def _entrant(stored: StoredTournament, name: str) -> int | None:
    """By name, since the numbers shift when somebody is dropped before the first draw."""
    names = enumerate(stored.tournament.names)
    return next((number for number, one in names if likeness(one) == likeness(name)), None)


@lru_cache(maxsize=64)
def _qr_code(link: Link) -> Markup:
    """Making one takes longer than the rest of the page."""
    return link.qr_code


def _rounds(stored: StoredTournament) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = [{"tables": []} for _round in stored.tournament.rounds]
    for spot, table in stored.tournament.tables.items():
        game = stored.games.get(spot)
        rounds[spot[0] - 1]["tables"].append(
            {
                "game": url_for("table.show", address=game.address) if game else None,
                "players": [stored.tournament.names[player] for player in table],
            }
        )
    return rounds


def _standings(stored: StoredTournament) -> list[dict[str, Any]]:
    return [
        {
            "name": stored.tournament.names[row.who],
            "place": row.place,
            "points": int(row.points) if row.points.denominator == 1 else float(row.points),
            "total": row.total,
        }
        for row in stored.standings
    ]
