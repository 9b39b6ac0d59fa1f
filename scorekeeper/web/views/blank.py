"""A blank sheet to print, asked for with the form that starts a game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.datastructures import MultiDict

from scorekeeper.files.export.printable import Printable
from scorekeeper.game.sheet import replay
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.attachments import attachment, paper_size
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.new_game import BlankSeatsForm
from scorekeeper.web.views.new_game import FORM_BUTTONS, form_page, game_asked_for

blueprint = Blueprint("blank", __name__, url_prefix="/blank-sheet")


@blueprint.get("")
def show() -> ResponseReturnValue:
    return form_page(MultiDict(request.args))


@blueprint.post("")
def download() -> ResponseReturnValue:
    if request.form.keys() & FORM_BUTTONS:
        return form_page(request.form)

    from scorekeeper.files.export.pdf import blank_pdf

    seats = BlankSeatsForm()
    seats.leave_lines()
    try:
        printable = Printable(replay(game_asked_for(seats)))
    except Refusal as refusal:
        return form_page(request.form, str(refusal)), 422
    return attachment(blank_pdf(printable, paper_size()), f"blank-{printable.file_name('pdf')}")


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    return form_page(request.form, EXPIRED), 400
