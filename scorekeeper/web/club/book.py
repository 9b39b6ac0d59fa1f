"""Deleting a tournament from its scorebook."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.language.messages import _
from scorekeeper.store import deletion
from scorekeeper.store.club import tournaments
from scorekeeper.web import access
from scorekeeper.web.club.loading import own_tournament
from scorekeeper.web.storage import database
from scorekeeper.wording.club import summary

blueprint = Blueprint("club_book", __name__, url_prefix="/tournaments/<address>")


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(address: str) -> ResponseReturnValue:
    if request.method != "POST":
        stored = own_tournament(address)
        name = summary.title(stored.tournament)
        return render_template("club/delete.html", stored=stored, name=name)
    # The form may have been sent before, and then there is no tournament left to load.
    is_gone = access.KEY.fullmatch(address) and not tournaments.load(database(), address)
    if not is_gone:
        deletion.delete_tournament(database(), own_tournament(address).address)
    flash(_("The tournament is deleted. Its games are still in the history."))
    return redirect(url_for("home.history"), 303)
