"""What only a scorebook's owner may do: describe and delete games, rename players, erase it all."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import count
from scorekeeper.store import keeping, shelves
from scorekeeper.store.results import PLAYER
from scorekeeper.web import access
from scorekeeper.web.forms.details import DetailsForm
from scorekeeper.web.storage import database

blueprint = Blueprint("keeping", __name__)


@blueprint.route("/games/<address>/details", methods=["GET", "POST"])
def details(address: str) -> ResponseReturnValue:
    stored, refusal = access.own_game(address), None
    form = DetailsForm(obj=stored.occasion)
    if request.method == "POST":
        try:
            keeping.describe(database(), stored, form.occasion())
            return redirect(url_for("table.show", address=address), 303)
        except Refusal as why:
            refusal = str(why)
    page = {"stored": stored, "form": form, "days": keeping.UNDO_DELETION_FOR.days}
    return render_template("details.html", refusal=refusal, **page), 422 if refusal else 200


@blueprint.post("/games/<address>/delete")
def delete(address: str) -> ResponseReturnValue:
    stored = access.own_game(address)
    keeping.delete_game(database(), stored)
    access.hold(next(book for book in access.held() if book.id == stored.scorebook_id))
    flash("The game is deleted.")
    return redirect(url_for("home.deleted"), 303)


@blueprint.post("/games/<address>/undelete")
def undelete(address: str) -> ResponseReturnValue:
    if not keeping.bring_back(database(), [scorebook.id for scorebook in access.held()], address):
        abort(404, "Your scorebook has no such game to bring back.")
    return redirect(url_for("table.show", address=address), 303)


@blueprint.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    known, refusal = shelves.labels(database(), access.current_id(), PLAYER), None
    person, merging = likeness(request.values.get("player", "")), None
    if request.method == "POST":
        try:
            if person not in known:
                raise Refusal("Choose the player to rename.")
            name = tidy_name(request.form.get("name", ""))
            merging = known.get(likeness(name)) if likeness(name) != person else None
            if not merging or request.form.get("merge") == merging:
                changed = keeping.rename(database(), access.current_id(), person, merging or name)
                flash(f"{known[person]} is now {merging or name} in {count(changed, 'game')}.")
                return redirect(url_for(".players"), 303)
        except Refusal as why:
            refusal, merging = str(why), None
    page = {"known": known, "person": person, "merging": merging, "refusal": refusal}
    return render_template("players.html", **page), 422 if refusal else 200


@blueprint.route("/scorebook/erase", methods=["GET", "POST"])
def erase() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("erase.html", scorebook=access.current_scorebook())
    scorebook = access.current_scorebook()
    # Sent twice, the form must not go on to erase this browser's next scorebook.
    is_the_one = request.form.get("scorebook", type=int) == scorebook.id
    if not is_the_one or likeness(request.form.get("word", "")) != "erase":
        refusal = "Nothing was erased. Type the word erase to go ahead."
        return render_template("erase.html", scorebook=scorebook, refusal=refusal), 422
    keeping.erase(database(), scorebook.id)
    flash("The scorebook is erased.")
    return redirect(url_for("home.show"), 303)
