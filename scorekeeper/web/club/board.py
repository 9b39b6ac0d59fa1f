"""A tournament's own address."""

from flask import Blueprint, render_template

from scorekeeper.web.club.loading import organises, tournament_at

blueprint = Blueprint("board", __name__, url_prefix="/tournaments/<address>")


@blueprint.get("")
def show(address: str) -> str:
    stored = tournament_at(address)
    return render_template("club/board.html", stored=stored, organises=organises(stored))
