"""Erasing a whole scorebook."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.language.messages import _
from scorekeeper.rules.players import likeness
from scorekeeper.store import deletion
from scorekeeper.web import access
from scorekeeper.web.storage import database

blueprint = Blueprint("erase", __name__)


@blueprint.route("/scorebook/erase", methods=["GET", "POST"])
def erase() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("scorebook/erase.html", scorebook=access.current_scorebook())
    scorebook = access.current_scorebook()
    # Sent twice, the form must not go on to erase this browser's next scorebook.
    is_the_one = request.form.get("scorebook", type=int) == scorebook.id
    # The page asks for the word in the reader's language. The English one works everywhere.
    is_confirmed = likeness(request.form.get("word", "")) in ("erase", likeness(_("erase")))
    if not (is_the_one and is_confirmed):
        refusal = _("Nothing was erased. Type the word {word} to go ahead.", word=_("erase"))
        return render_template("scorebook/erase.html", scorebook=scorebook, refusal=refusal), 422
    deletion.erase(database(), scorebook.id)
    flash(_("The scorebook is erased."))
    return redirect(url_for("home.show"), 303)
