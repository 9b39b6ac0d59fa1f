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
    from scorekeeper.web.forms.imports.form import ImportForm

blueprint = Blueprint("imports", __name__, url_prefix="/import")
uploads.allow_uploads(blueprint, LARGEST_FILE)


@blueprint.get("")
def show() -> ResponseReturnValue:
    return render_template("files/import.html")


@blueprint.post("")
def upload() -> ResponseReturnValue:
    from scorekeeper.files.importing import columns_of, read_file
    from scorekeeper.files.sheets.dates import WrongDay
    from scorekeeper.files.sheets.layout.roles import UnknownColumns
    from scorekeeper.files.sheets.points.tricks import UnexplainedScores
    from scorekeeper.files.sheets.reader import WhichScoring
    from scorekeeper.web.forms.imports.form import ImportForm, mark_of

    if "back" in request.form:
        return _upload_page()
    form, content = ImportForm(), b""
    try:
        content = uploads.uploaded(LARGEST_FILE, _("Choose a file, or paste some cells."))
        answers = form.answers()
        if "ask_columns" in request.form:
            return _preview(form, content, unknown=columns_of(content, answers))
        found = read_file(content, answers)
    except ImportProblems as several:
        may_keep = any(isinstance(one, UnexplainedScores) for one in several.problems)
        return _preview(form, content, problems=several.problems, has_other_points=may_keep), 422
    except UnknownColumns as unknown:
        return _preview(form, content, unknown=unknown), 422
    except WhichScoring as question:
        form.ask()
        return _preview(form, content, question=str(question), has_other_points=question.has_points)
    except WrongDay as wrong:
        return _preview(form, content, refusal=str(wrong), wrong_day=wrong.game), 422
    except Refusal as refusal:
        if content and "carried" in request.form:
            return _preview(form, content, refusal=str(refusal)), 422
        return _upload_page(str(refusal)), 422
    is_as_shown = form.seen.data == mark_of(answers) and uploads.is_for_current_scorebook()
    if "keep" in request.form and is_as_shown:
        return _save(found)
    return _games_preview(form, content, found, seen=mark_of(answers))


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


def _upload_page(refusal: str | None = None) -> str:
    return render_template(
        "files/import.html", refusal=refusal, cells=request.form.get("cells", "")
    )


def _games_preview(form: ImportForm, content: bytes, found: Found, seen: str) -> str:
    readings = found.readings
    if not found.has_own_rules:
        form.offer(readings[0].sheet.rules)
    matches = list(imported_games.preview(database(), access.current_id(), _archived_games(found)))
    printables = (Printable(reading.sheet, reading.details) for reading in readings)
    return _preview(
        form,
        content,
        found=found,
        games=zip(readings, printables, matches, strict=True),
        new=sum(not match or not match.stays_as_it_is for match in matches),
        seen=seen,
        is_changed="keep" in request.form and form.seen.data != seen,
        days_read=form.days.as_read([reading.details.day for reading in readings]),
        has_other_points=any(reading.has_other_points for reading in readings),
    )


def _preview(form: ImportForm, content: bytes, **shown: Any) -> str:
    was_pasted = request.form.get("pasted") or request.form.get("cells", "").strip()
    return render_template(
        "files/import_preview.html",
        form=form,
        carried=uploads.carried(content),
        pasted=content.decode(errors="replace") if was_pasted else "",
        into=access.current_id(),
        **shown,
    )
