"""Starting a game."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from scorekeeper.game.game import start
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.new_game import SeatsForm
from scorekeeper.web.forms.rules import RulesForm
from scorekeeper.web.preview import preview
from scorekeeper.web.starting import open_table

blueprint = Blueprint("new_game", __name__, url_prefix="/games/new")


@blueprint.get("")
def show() -> ResponseReturnValue:
    return _page()


@blueprint.post("")
def create() -> ResponseReturnValue:
    if "preview" in request.form:
        return _page()
    seats, rules = SeatsForm(), RulesForm()
    try:
        seats.check()
        rules.check()
        game = start(seats.names, rules.agreement(), seats.dealer())
    except Refusal as refusal:
        return _page(str(refusal)), 422
    asked_for = (game.names, game.rules, seats.first_dealer.data)
    return open_table(game, seats.ticket.text, asked_for)


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    return _page(EXPIRED), 400


def _page(refusal: str | None = None) -> str:
    seats, rules = SeatsForm(), RulesForm()
    return render_template(
        "new_game.html",
        seats=seats,
        form=rules,
        preview=preview(rules, len(seats.names)),
        refusal=refusal,
    )
