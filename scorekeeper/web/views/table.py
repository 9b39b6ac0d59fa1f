"""A game's own address: the table screen or the scoreboard while it runs, then the end screen."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from scorekeeper.game.checks import play
from scorekeeper.game.checks.batches import MovedOn
from scorekeeper.language.messages import Text
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.games import StoredGame
from scorekeeper.web import access
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.new_game import TicketForm
from scorekeeper.web.forms.tap import TapForm
from scorekeeper.web.middleware.polling import live
from scorekeeper.web.new_entries import save_form
from scorekeeper.web.new_games import play_again
from scorekeeper.web.presenters import withdrawn
from scorekeeper.web.presenters.table_screen import ends_a_hand, table_screen
from scorekeeper.web.presenters.watcher import watcher
from scorekeeper.web.storage import game_at, game_with_hidden_bids

blueprint = Blueprint("table", __name__, url_prefix="/games/<address>")


@blueprint.before_app_request
def watch_for_lost_keys() -> None:
    if request.endpoint == "home.show":
        withdrawn.tell_of_lost_keys()


@blueprint.get("")
@live
def show(stored: StoredGame) -> ResponseReturnValue:
    if "told" in request.args:
        withdrawn.forget_lost_in(stored, access.role_in(stored))
        return redirect(url_for(".show", address=stored.address), 303)
    return _page(stored)


@blueprint.post("")
def tap(address: str) -> ResponseReturnValue:
    stored, form = game_with_hidden_bids(address), TapForm()
    role = access.role_in(stored)
    if not (role.keeps_score or form.is_bid_for(role.seats)):
        return _page(stored.seen_from(), access.ONLY_WATCHING), 403
    try:
        form.check()
        move = form.move if role.keeps_score else form.move_from_a_seat
        names_its_player = form.player.data is not None
        save_form(stored, form.seen, lambda sheet: [move(sheet)], names_its_player)
    except Refusal as refusal:
        return _page(game_at(address), str(refusal)), 409 if isinstance(refusal, MovedOn) else 422
    # Without the body that `redirect` adds, the reply is one packet.
    return "", 303, {"Location": request.script_root + request.path}


@blueprint.post("/again")
def again(address: str) -> ResponseReturnValue:
    return play_again(access.own_game(address), TicketForm().ticket_text)


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    # This is the page of the game, with a fresh token, so that the next tap is taken.
    return _page(game_at((request.view_args or {})["address"]), EXPIRED), 400


def _page(stored: StoredGame, refusal: Text | None = None) -> str:
    sheet, latest = stored.sheet, stored.game.last_entry
    rights = access.role_in(stored)
    role = access.Role() if "watch" in request.args else rights
    page: dict[str, Any] = {
        "stored": stored,
        "sheet": sheet,
        "game": url_for("table.show", address=stored.address),
        "role": role,
        "keeps_score": role.keeps_score,
        "may_keep_score": rights.keeps_score,
        "withdrawn": withdrawn.notice_in(stored, rights),
        "hand_just_ended": ends_a_hand(sheet, latest),
        "asks_trump": _asks_trump(),
        "refusal": refusal,
    }
    if sheet.turn is None:
        template = "game/end.html" if role.keeps_score else "game/watched_end.html"
        return render_template(template, again=TicketForm(formdata=None), **page)
    if role.keeps_score:
        turn_for = play.bid_turn_for if "bid" in request.args else play.turn_for
        screen = table_screen(sheet, turn_for(sheet, request.args.get("player", type=int)), latest)
        ticked = request.form.getlist("missed", type=int)
        return render_template("game/table.html", screen=screen, ticked=ticked, **page)
    watching = watcher(game_at(stored.address, role.seats) if role.seats else stored, role)
    # Its own hidden bid shows in its banner, and nowhere else.
    turn = play.turn_for(sheet, watching.my_turn.player) if watching.my_turn else sheet.turn
    screen = table_screen(sheet, turn, latest, bool(watching.my_turn))
    return render_template("game/watch.html", screen=screen, watcher=watching, **page)


def _asks_trump() -> bool:
    """A table that never notes the trump can put its keys away, for all of this phone's games."""
    if "trumps" in request.args:
        access.set_cookie("trumps", "off" if request.args["trumps"] == "off" else "", "/")
    return request.args.get("trumps", request.cookies.get("trumps")) != "off"
