"""Downloads of a game: PDF, workbook, picture, CSV and text. Writers are imported on first use."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.files.export.sheet_csv import sheet_csv
from scorekeeper.web.attachments import attachment, paper_size
from scorekeeper.web.storage import game_at, printable_of

blueprint = Blueprint("downloads", __name__, url_prefix="/games/<address>")


@blueprint.get("/downloads")
def show(address: str) -> ResponseReturnValue:
    stored = game_at(address)
    return render_template("files/downloads.html", stored=stored, printable=printable_of(stored))


@blueprint.get("/sheet.pdf")
def as_pdf(address: str) -> ResponseReturnValue:
    from scorekeeper.files.export.pdf import sheet_pdf

    printable = printable_of(game_at(address))
    return attachment(sheet_pdf(printable, paper_size()), printable.file_name("pdf"))


@blueprint.get("/sheet.xlsx")
def as_xlsx(address: str) -> ResponseReturnValue:
    from scorekeeper.files.export.workbook import sheet_xlsx

    printable = printable_of(game_at(address))
    return attachment(sheet_xlsx(printable, paper_size()), printable.file_name("xlsx"))


@blueprint.get("/sheet.png")
def as_png(address: str) -> ResponseReturnValue:
    from scorekeeper.files.export.picture import result_png

    printable = printable_of(game_at(address))
    return attachment(result_png(printable), printable.file_name("png"))


@blueprint.get("/sheet.csv")
def as_csv(address: str) -> ResponseReturnValue:
    printable = printable_of(game_at(address))
    return attachment(sheet_csv(printable), printable.file_name("csv"))


@blueprint.get("/sheet.txt")
def as_text(address: str) -> ResponseReturnValue:
    printable = printable_of(game_at(address))
    return attachment(printable.chat_text.encode(), printable.file_name("txt"))
