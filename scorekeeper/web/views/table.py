"""A game's own address: the table screen while it runs, and the end screen afterwards."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from scorekeeper.game import play
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web import access
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.new_game import TicketForm
from scorekeeper.web.forms.tap import TapForm
from scorekeeper.web.recording import MovedOn, record
from scorekeeper.web.screen import hand_just_ended, table_screen
from scorekeeper.web.starting import open_table
from scorekeeper.web.storage import game_at

blueprint = Blueprint("table", __name__, url_prefix="/games/<address>")


@blueprint.get("")
def show(address: str) -> ResponseReturnValue:
    return _page(address)


@blueprint.post("")
def tap(address: str) -> ResponseReturnValue:
    stored, form = game_at(address), TapForm()
    if not access.owns(stored):
        return _page(address, access.ONLY_WATCHING), 403
    try:
        form.check()
        record(stored, form.seen, form.move)
    except Refusal as refusal:
        return _page(address, str(refusal)), 409 if isinstance(refusal, MovedOn) else 422
    return redirect(url_for(".show", address=address), 303)


@blueprint.post("/again")
def again(address: str) -> ResponseReturnValue:
    stored = access.game_to_score(address)
    return open_table(play.again(stored.sheet), TicketForm().ticket.text, asked_for=address)


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    # This is the page of the game, with a fresh token, so that the next tap is taken.
    return _page((request.view_args or {})["address"], EXPIRED), 400


def _page(address: str, refusal: str | None = None) -> str:
    stored = game_at(address)
    sheet = stored.sheet
    page = {
        "stored": stored,
        "sheet": sheet,
        "keeps_score": access.owns(stored),
        "hand_just_ended": hand_just_ended(stored.game, sheet),
        "refusal": refusal,
    }
    if sheet.turn is None:
        return render_template("end.html", again=TicketForm(formdata=None), **page)
    turn = play.turn_for(sheet, request.values.get("player", type=int))
    return render_template("table.html", screen=table_screen(sheet, turn), **page)
