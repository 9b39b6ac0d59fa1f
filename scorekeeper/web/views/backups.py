"""Backing up and restoring a scorebook. The backup's reader is imported on first use."""

from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from scorekeeper.files.export.sheet_csv import all_hands_csv
from scorekeeper.files.limits import LARGEST_BACKUP, too_large
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games, imported_games, saved_rules
from scorekeeper.web import access, uploads
from scorekeeper.web.attachments import attachment
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.new_game import TicketForm
from scorekeeper.web.new_games import own_scorebook
from scorekeeper.web.storage import database, printable_of

blueprint = Blueprint("backups", __name__, url_prefix="/scorebook")
uploads.allow_uploads(blueprint, LARGEST_BACKUP)


@blueprint.get("/backup")
def backup() -> ResponseReturnValue:
    from scorekeeper.files.backup import write_backup

    contents = imported_games.contents(database(), access.current_scorebook().id)
    try:
        content = write_backup(*contents)
    except Refusal as refusal:
        too_big = _("This scorebook is too large for a backup that can be restored.")
        abort(409, f"{too_big} {refusal}")
    return attachment(content, _name("scorebook", "jsonl.gz"))


@blueprint.get("/hands.csv")
def hands() -> ResponseReturnValue:
    papers = map(printable_of, games.each_of(database(), access.current_scorebook().id))
    return attachment(all_hands_csv(papers), _name("all-hands", "csv"))


@blueprint.get("/restore")
def show() -> ResponseReturnValue:
    return _page()


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    from scorekeeper.files.backup import read_backup, read_people

    try:
        content = uploads.uploaded(LARGEST_BACKUP, _("Choose a backup."))
        saved, kept = read_backup(content)
        if "keep" not in request.form:
            twins = imported_games.twins(database(), access.current_id(), kept)
            carried = uploads.carried(content)
            return _page(carried=carried, games=len(twins), new=twins.count(None), saved=saved)
        scorebook = own_scorebook(TicketForm().ticket_text)
        outcomes = imported_games.keep(database(), scorebook.id, kept, read_people(content))
    except Refusal as refusal:
        return _page(refusal=str(refusal)), 422
    new = sum(outcome.is_new for outcome in outcomes)
    flash(
        ngettext(
            "{n} game restored, of {total} in the backup.",
            "{n} games restored, of {total} in the backup.",
            new,
            total=len(outcomes),
        )
    )
    for message in saved_rules.restore(database(), scorebook.id, saved):
        flash(message)
    return redirect(url_for(".show", done=1), 303)


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    return _page(refusal=EXPIRED), 400


@blueprint.errorhandler(413)
def too_much(_error: Exception) -> ResponseReturnValue:
    return _page(refusal=too_large(LARGEST_BACKUP)), 413


def _name(what: str, ending: str) -> str:
    return f"oh-hell-{what}-{datetime.now().astimezone():%Y-%m-%d}.{ending}"


def _page(**shown: object) -> str:
    return render_template(
        "files/restore.html", ticket=TicketForm(formdata=None).ticket_text, **shown
    )
