"""A scorebook's key link: opening it, showing it and replacing it."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.language.messages import _
from scorekeeper.store import scorebooks
from scorekeeper.web import access
from scorekeeper.web.links import link_to
from scorekeeper.web.storage import database

blueprint = Blueprint("keys", __name__, url_prefix="/scorebook")


@blueprint.get("")
def open_scorebook() -> ResponseReturnValue:
    # Somebody may paste the whole link where only its key is asked for.
    key = request.args.get("key", "").strip().rpartition("key=")[2]
    if found := scorebooks.opened_by(database(), [key] if access.KEY.fullmatch(key) else []):
        access.hold(found[0])
    else:
        flash(_("That link opens no scorebook here. It was replaced, or wasn't copied whole."))
    return redirect(url_for("home.show"), 303)


@blueprint.get("/key")
def show() -> ResponseReturnValue:
    held = access.held()
    link = link_to(".open_scorebook", key=held[0].key) if held else None
    return render_template("scorebook/key.html", link=link, others=held[1:])


@blueprint.post("/key")
def replace() -> ResponseReturnValue:
    access.hold(scorebooks.replace_key(database(), access.current_scorebook()))
    flash(_("This is the new key. The old one, and all pencil and seat links, no longer work."))
    return redirect(url_for(".show"), 303)


@blueprint.post("/switch/<int:number>")
def switch(number: int) -> ResponseReturnValue:
    wanted = [scorebook for scorebook in access.held() if scorebook.id == number]
    if not wanted:
        abort(403, _("This browser doesn't have that scorebook."))
    access.hold(wanted[0])
    return redirect(url_for("home.show"), 303)
