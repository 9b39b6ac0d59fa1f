"""What anybody with a game's address may read: the sheet, its downloads and the rules."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.files.gamefile import game_file_text
from scorekeeper.files.spreadsheet import sheet_csv
from scorekeeper.rules.scoring_words import worked_examples
from scorekeeper.rules.sentences import rules_card
from scorekeeper.store.games import StoredGame
from scorekeeper.web import access
from scorekeeper.web.storage import game_at

blueprint = Blueprint("sheet", __name__, url_prefix="/games/<address>")


@blueprint.get("/sheet")
def show(address: str) -> ResponseReturnValue:
    stored = game_at(address)
    return _paper("sheet.html", stored)


@blueprint.get("/sheet/panel")
def panel(address: str) -> ResponseReturnValue:
    """The sheet alone, which only a wide screen fetches to stand beside the table."""
    return _paper("sheet_panel.html", game_at(address))


def _paper(template: str, stored: StoredGame) -> str:
    return render_template(
        template, stored=stored, sheet=stored.sheet, keeps_score=access.owns(stored)
    )


@blueprint.get("/rules")
def rules(address: str) -> ResponseReturnValue:
    stored = game_at(address)
    sheet = stored.sheet
    return render_template(
        "rules.html",
        stored=stored,
        card=rules_card(sheet.rules, len(sheet.contenders)),
        examples=worked_examples(sheet.rules.full_scoring),
    )


@blueprint.get("/sheet.json")
def as_json(address: str) -> ResponseReturnValue:
    stored = game_at(address)
    response = _download(
        stored, game_file_text(stored.sheet, stored.occasion).encode(), "json", "application/json"
    )
    response.set_etag(str(stored.revision), weak=True)
    response.headers["Cache-Control"] = "private, no-cache"
    return response.make_conditional(request)


@blueprint.get("/sheet.csv")
def as_csv(address: str) -> ResponseReturnValue:
    stored = game_at(address)
    return _download(stored, sheet_csv(stored.sheet), "csv", "text/csv")


def _download(stored: StoredGame, content: bytes, ending: str, mimetype: str) -> Response:
    name = f"oh-hell-{stored.started_at.astimezone():%Y-%m-%d-%H%M}.{ending}"
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
