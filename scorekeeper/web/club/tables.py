"""A table's card: its key gives the pencil of that table's game, round after round."""

from hmac import compare_digest

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.organising import has_rounds_to_come
from scorekeeper.language.messages import _
from scorekeeper.store import passes
from scorekeeper.store.club import table_keys
from scorekeeper.store.club.revisions import version_of
from scorekeeper.store.club.tournaments import StoredTournament, TableGame
from scorekeeper.web import access
from scorekeeper.web.club import polling
from scorekeeper.web.club.loading import organises, tournament_at
from scorekeeper.web.storage import database, game_at

blueprint = Blueprint("tables", __name__)


# As with a pass, the key travels in the query, and even a wrong one is redirected.
@blueprint.get("/tournaments/<address>/tables/<int:number>", endpoint="open")
def open_table(address: str, number: int) -> ResponseReturnValue:
    """With `?after=ROUND`, it waits for a later round than that."""
    if "key" in request.args:
        return _scan(tournament_at(address), number, request.args["key"])
    if polling.is_unchanged(address):
        return "", 304
    stored = tournament_at(address)
    latest = len(stored.tournament.rounds)
    is_played = request.args.get("after", 0, type=int) >= latest
    game = None if is_played else stored.games.get((latest, number))
    if is_played and not has_rounds_to_come(stored.tournament):
        return _to_the_board(stored)
    if not (organises(stored) or number in tables_held(stored)):
        return _to_the_board(stored, _("To keep score, scan the card on your table."))
    if not game:
        return polling.tagged(stored, _waiting_page(stored, number, is_played))
    if _was_taken_back(game):
        return _to_the_board(
            stored,
            _("The pencil was taken back. To keep score again, scan the card on your table."),
        )
    return _hand_over(stored, game)


@blueprint.get("/games/<address>/next-round")
def next_round(address: str) -> ResponseReturnValue:
    """From a game that is over, to the next one at the same table."""
    game = game_at(address)
    played = tournament_at(game.tournament).games if game.tournament else {}
    for (after, number), one in played.items():
        if one.id == game.id:
            table = url_for(".open", address=game.tournament, number=number, after=after)
            return redirect(table, 303)
    return redirect(url_for("table.show", address=address), 303)


def tables_held(stored: StoredTournament) -> list[int]:
    """The tables whose cards this browser has scanned."""
    keys = access.table_keys()
    return _opened_by(stored, keys) if keys else []


def _opened_by(stored: StoredTournament, keys: list[str]) -> list[int]:
    made = table_keys.made_for(database(), stored.id)
    return [n for n, key in made.items() if any(compare_digest(key, other) for other in keys)]


def _scan(stored: StoredTournament, number: int, key: str) -> ResponseReturnValue:
    if not (access.KEY.fullmatch(key) and number in _opened_by(stored, [key])):
        return _to_the_board(
            stored, _("That card has been replaced, or its link isn't whole. You can still watch.")
        )
    access.hold_table_key(key, url_for("board.show", address=stored.address))
    if game := stored.games.get((len(stored.tournament.rounds), number)):
        return _hand_over(stored, game)
    return redirect(url_for(".open", address=stored.address, number=number), 303)


def _hand_over(stored: StoredTournament, game: TableGame) -> ResponseReturnValue:
    """It is the game's ordinary pencil, which its owner can take back."""
    if not organises(stored):
        if not _pencils(game):
            passes.give(database(), game.id, None, from_owner=True)
        for key in _pencils(game):
            access.hold_pass(game_at(game.address), key)
    return redirect(url_for("table.show", address=game.address), 303)


def _pencils(game: TableGame) -> list[str]:
    return [one.key for one in passes.of(database(), game.id) if one.player is None]


def _was_taken_back(game: TableGame) -> bool:
    """Whether every pass that this browser had to the game has been withdrawn."""
    had = {key for address, key in access.guest_passes() if address == game.address}
    return bool(had) and had.isdisjoint(one.key for one in passes.of(database(), game.id))


def _waiting_page(stored: StoredTournament, number: int, is_played: bool) -> str:
    latest = len(stored.tournament.rounds)
    if is_played:
        reason = _("Round {number} hasn't been drawn yet.", number=latest + 1)
    elif (latest, number) in stored.tournament.tables:
        reason = _("This table's game in round {number} was deleted.", number=latest)
    else:
        reason = _("Nobody plays at this table in round {number}.", number=latest)
    return render_template(
        "club/table_waits.html",
        stored=stored,
        number=number,
        reason=reason,
        version=version_of(stored),
    )


def _to_the_board(stored: StoredTournament, notice: str = "") -> ResponseReturnValue:
    # A page whose poll is sent elsewhere then goes there itself, and would be told twice.
    if notice and not polling.is_poll():
        flash(notice)
    return redirect(url_for("board.show", address=stored.address), 303)
