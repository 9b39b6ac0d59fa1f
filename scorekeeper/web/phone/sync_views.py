"""What a phone's script asks for: a game's entries, and to add those that it made on its own."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from flask import Blueprint, abort, current_app, jsonify, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import HTTPException

from scorekeeper.game.checks.batches import Batch, MovedOn, fit
from scorekeeper.game.entries import Bid
from scorekeeper.game.sheet import replay
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games, scorebooks
from scorekeeper.store.db.faults import Fault
from scorekeeper.store.games import StoredGame
from scorekeeper.web import access
from scorekeeper.web.errors import message_of
from scorekeeper.web.middleware import limits
from scorekeeper.web.middleware.polling import live
from scorekeeper.web.new_entries import save_batch
from scorekeeper.web.new_games import own_scorebook
from scorekeeper.web.phone.game_state import game_state, milliseconds
from scorekeeper.web.storage import database, game_at, game_with_hidden_bids
from scorekeeper.web.watching import onward

if TYPE_CHECKING:
    from scorekeeper.web.phone.sent_batch import SentBatch, SentStart

blueprint = Blueprint("sync", __name__)


@blueprint.get("/token.json")
def token() -> ResponseReturnValue:
    """For a page that has no form, or whose token has expired."""
    # A first scorebook's key follows from the session, which must outlast a lost reply.
    session.permanent = True
    return jsonify(csrf_token=generate_csrf())  # type: ignore[no-untyped-call]


@blueprint.get("/games/<address>/entries.json")
@live
def entries(stored: StoredGame) -> ResponseReturnValue:
    return jsonify(game=game_state(stored, access.role_in(stored)))


@blueprint.post("/games/<address>/entries")
def add(address: str) -> ResponseReturnValue:
    # Imported here, so that a server whose phones run no script needn't hold pydantic.
    from scorekeeper.web.phone.sent_batch import read_batch

    sent = read_batch(request.get_data(as_text=True))
    batch = sent.batch()
    if sent.start and games.revision_of(database(), address) is None:
        _create(address, sent.start, batch)
    stored = game_with_hidden_bids(address)
    role = access.role_in(stored)
    if not role.keeps_score:
        abort(403, str(access.ONLY_WATCHING))
    if sent.start and sent.start.previous:
        onward.lead_on(sent.start.previous, address)
    try:
        _check_it_follows(stored, sent)
        stored, saved = save_batch(stored, batch, sent.times())
    except MovedOn:
        return jsonify(game=game_state(game_at(address), role)), 409
    first = min(sent.follows, sent.follows if sent.first is None else sent.first)
    game = game_state(stored.seen_from(), role, first)
    # The phone may know the hidden bids that it has just added, which are the last entries.
    for shown, index in zip(reversed(game["entries"]), reversed(saved.new), strict=False):
        if isinstance(added := batch.entries[index], Bid):
            shown["bid"] = added.bid
    return jsonify(game=game, already_in=saved.bids_already_in)


def _create(address: str, start: SentStart, batch: Batch) -> None:
    """A game gets its address on the phone, so sending its start twice makes one game."""
    from scorekeeper.files.gamefile.reading import read_details, read_identity

    if not access.KEY.fullmatch(address) or scorebooks.of_deleted_game(database(), address):
        abort(404)
    game, details, identity = start.new_game(), read_details(start), read_identity(start)
    limits.spend(limits.GAMES)
    # Entries that are refused must not leave an empty game behind.
    fit(game, replay(game), batch)
    with suppress(games.AlreadyTaken):
        games.create(
            database(), own_scorebook().id, address, game, identity, details, start.moment()
        )
    if games.revision_of(database(), address) is None:
        raise Refusal(_("Your scorebook already has this game, from a file."))


def _check_it_follows(stored: StoredGame, sent: SentBatch) -> None:
    last = stored.times[sent.follows - 1 : sent.follows] if sent.follows else ()
    if sent.after is not None and [milliseconds(time) for time in last] != [sent.after]:
        raise MovedOn


@blueprint.errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    return jsonify(problem=str(refusal)), 422


@blueprint.errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    return jsonify(problem=str(message_of(error))), error.code or 500


@blueprint.errorhandler(Fault)
def unavailable(fault: Fault) -> ResponseReturnValue:
    current_app.logger.error("%s %s: %s", request.method, request.endpoint, fault.in_full)
    return jsonify(problem=str(fault.cause)), 503
