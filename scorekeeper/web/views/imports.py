"""The import pages: upload a file, check and mend its preview, then keep its games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError

from scorekeeper.files.export.printable import Printable
from scorekeeper.files.limits import LARGEST_FILE, too_large
from scorekeeper.files.sheets.cells import ImportProblems
from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import imported_games
from scorekeeper.web import access, uploads
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.new_games import own_scorebook
from scorekeeper.web.storage import database

# The readers are imported when a file first comes, since most servers never get one.
if TYPE_CHECKING:
    from scorekeeper.files.importing import Found
    from scorekeeper.web.forms.imports import ImportForm

blueprint = Blueprint("imports", __name__, url_prefix="/import")
uploads.allow_uploads(blueprint, LARGEST_FILE)


@blueprint.get("")
def show() -> ResponseReturnValue:
    return render_template("files/import.html")


@blueprint.post("")
def upload() -> ResponseReturnValue:
    from scorekeeper.files.importing import read_file
    from scorekeeper.files.sheets.reader import WhichScoring
    from scorekeeper.web.forms.imports import ImportForm, mark

    form, content = ImportForm(), b""
    try:
        content = uploads.uploaded(LARGEST_FILE, _("Choose a file, or paste some cells."))
        answers = form.answers()
        found = read_file(content, answers)
    except ImportProblems as several:
        open_cells = {mend.cell.key for problem in several.problems for mend in problem.mends}
        return _preview(form, content, problems=several.problems, open_cells=open_cells), 422
    except WhichScoring as question:
        form.ask()
        return _preview(form, content, question=str(question))
    except Refusal as refusal:
        if content and "carried" in request.form:
            return _preview(form, content, refusal=str(refusal)), 422
        return _upload_page(str(refusal)), 422
    is_as_shown = form.seen.data == mark(answers) and uploads.is_for_current_scorebook()
    if "keep" in request.form and is_as_shown:
        return _save(found)
    if not found.has_own_rules:
        form.offer(found.readings[0].sheet.rules)
    matches = list(imported_games.preview(database(), access.current_id(), _archived_games(found)))
    new = sum(not match or not match.stays_as_it_is for match in matches)
    printables = (Printable(reading.sheet, reading.details) for reading in found.readings)
    games = zip(found.readings, printables, matches, strict=True)
    return _preview(form, content, found=found, games=games, new=new, seen=mark(answers))


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    return _upload_page(str(EXPIRED)), 400


@blueprint.errorhandler(413)
def too_much(_error: Exception) -> ResponseReturnValue:
    return render_template("files/import.html", refusal=too_large(LARGEST_FILE)), 413


def _save(found: Found) -> ResponseReturnValue:
    scorebook = own_scorebook()
    imported = imported_games.save(database(), scorebook.id, _archived_games(found))
    if len(imported) == 1:
        return redirect(url_for("table.show", address=imported[0].address), 303)
    new = sum(game.is_new for game in imported)
    said = ngettext(
        "{n} game imported, of {all} in the file.",
        "{n} games imported, of {all} in the file.",
        new,
        all=len(imported),
    )
    if known := len(imported) - new:
        said += " " + ngettext("{n} was already here.", "{n} were already here.", known)
    flash(said)
    return redirect(url_for(".show", done=1), 303)


def _archived_games(found: Found) -> list[ArchivedGame]:
    return [
        ArchivedGame(reading.game, reading.details, identity=reading.identity)
        for reading in found.readings
    ]


def _upload_page(refusal: str) -> str:
    return render_template(
        "files/import.html", refusal=refusal, cells=request.form.get("cells", "")
    )


def _preview(form: ImportForm, content: bytes, **shown: Any) -> str:
    carried = uploads.carried(content)
    return render_template(
        "files/import_preview.html", form=form, carried=carried, into=access.current_id(), **shown
    )
