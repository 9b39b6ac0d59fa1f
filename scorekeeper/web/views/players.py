"""Renaming a player in all of a scorebook's games, or merging two."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import game_lists, people
from scorekeeper.store.results import PLAYER
from scorekeeper.web import access
from scorekeeper.web.storage import database

blueprint = Blueprint("players", __name__)


@blueprint.route("/players", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    known, refusal = game_lists.labels(database(), access.current_id(), PLAYER), None
    person, merging = likeness(request.values.get("player", "")), None
    if request.method == "POST":
        try:
            if person not in known:
                raise Refusal(_("Choose the player to rename."))
            name = tidy_name(request.form.get("name", ""))
            merging = known.get(likeness(name)) if likeness(name) != person else None
            if not merging or request.form.get("merge") == merging:
                changed = people.rename(database(), access.current_id(), person, merging or name)
                flash(
                    ngettext(
                        "{old} is now {new} in {n} game.",
                        "{old} is now {new} in {n} games.",
                        changed,
                        old=known[person],
                        new=merging or name,
                    )
                )
                return redirect(url_for(".rename"), 303)
        except Refusal as why:
            refusal, merging = str(why), None
    page = {"known": known, "person": person, "merging": merging, "refusal": refusal}
    return render_template("scorebook/players.html", **page), 422 if refusal else 200
