"""Starting a game, and choosing its rules."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.datastructures import MultiDict

from scorekeeper.files.gamefile.writing import written_rules
from scorekeeper.game.game import Game, start
from scorekeeper.language.messages import Text, _
from scorekeeper.rules.infer_scoring import Finding, find_scoring
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import game_lists, saved_rules
from scorekeeper.store.results import PLAYER
from scorekeeper.store.saved_rules import SavedRules
from scorekeeper.web import access
from scorekeeper.web.errors import EXPIRED
from scorekeeper.web.forms.finder import FinderForm, finding_key, finding_values
from scorekeeper.web.forms.new_game import SeatsForm
from scorekeeper.web.forms.rules_choice import RulesChoice, saved_key
from scorekeeper.web.new_games import open_table, own_scorebook
from scorekeeper.web.presenters.rules_preview import preview
from scorekeeper.web.storage import database

blueprint = Blueprint("new_game", __name__, url_prefix="/games/new")


@blueprint.get("")
def show() -> ResponseReturnValue:
    return form_page(MultiDict({"preset": request.args.get("preset", "")}))


@blueprint.post("")
def create() -> ResponseReturnValue:
    if request.form.keys() & {"preview", "use", "seat"}:
        return form_page(request.form)
    seats = SeatsForm()
    try:
        game, choice = game_asked_for(seats), RulesChoice(request.form)
        if request.form.get("rules_name", "").strip() not in ("", choice.offer.title):
            _save(choice)
    except Refusal as refusal:
        return form_page(request.form, str(refusal)), 422
    # The dealer as chosen, not as drawn: a second draw must not make a second game.
    asked_for = [game.names, written_rules(game.rules), seats.first_dealer.data]
    return open_table(game, seats.ticket_text, asked_for)


@blueprint.post("/save")
def save_rules() -> ResponseReturnValue:
    try:
        saved = _save(RulesChoice(request.form))
    except Refusal as refusal:
        return form_page(request.form, str(refusal)), 422
    flash(_("The rules are saved as {name}.", name=saved.name))
    return form_page(MultiDict({"preset": saved_key(saved)}))


@blueprint.post("/forget")
def forget_rules() -> ResponseReturnValue:
    # The button names the rules that the page showed, whatever has been picked in the list since.
    shown = request.form.get("based_on") or request.form.get("preset", "")
    if saved := RulesChoice(MultiDict({"preset": shown})).offer.saved:
        saved_rules.forget(database(), saved)
        flash(_("{name} is no longer saved. Its rules stay in this form.", name=saved.name))
    else:
        flash(_("Those rules are no longer saved. They stay in this form."))
    return form_page(_sent(preset="", based_on=""))


@blueprint.route("/scoring", methods=["GET", "POST"])
def find() -> ResponseReturnValue:
    form, findings, refusal = FinderForm(), list[Finding](), None
    try:
        findings = find_scoring(form.answers()) if form.rows else []
    except Refusal as why:
        refusal = str(why)
    # The button says which scoring it offered. If the answers now give another, that is shown.
    offered = {finding_key(finding): finding for finding in findings}
    if picked := offered.get(request.form.get("finding", "")):
        return form_page(_sent(**finding_values(picked)))
    carried = [
        (name, value)
        for name, value in request.form.items(multi=True)
        if name not in form and name not in ("csrf_token", "finding")
    ]
    page = render_template(
        "setup/find_scoring.html", form=form, findings=offered, carried=carried, refusal=refusal
    )
    return page, 422 if refusal else 200


@blueprint.errorhandler(CSRFError)
def expired(_error: CSRFError) -> ResponseReturnValue:
    return form_page(request.form, EXPIRED), 400


def game_asked_for(seats: SeatsForm) -> Game:
    seats.check()
    agreement = RulesChoice(request.form).agreement(len(seats.names))
    return start(seats.names, agreement, seats.dealer())


def _save(choice: RulesChoice) -> SavedRules:
    agreement, name = choice.agreement(), request.form.get("rules_name", "")
    if not name.strip():
        raise Refusal(_("Give these rules a name, to find them by next time."))
    scorebook = own_scorebook()
    return saved_rules.save(database(), scorebook.id, name, agreement, choice.offer.saved)


def _sent(**changes: object) -> MultiDict[str, str]:
    """The form as it was sent, with some fields replaced."""
    sent = MultiDict(request.form)
    for name, value in changes.items():
        sent[name] = "" if value is None else str(value)
    return sent


def form_page(
    sent: MultiDict[str, str], refusal: Text | None = None, template: str = "setup/new_game.html"
) -> str:
    seats, choice = SeatsForm(), RulesChoice(sent)
    seats.take_seat()
    return render_template(
        template,
        chips=seats.chips(game_lists.labels(database(), access.current_id(), PLAYER)),
        seats=seats,
        choice=choice,
        form=choice.form,
        preview=preview(choice, len(seats.names)),
        rules_name=sent.get("rules_name", ""),
        refusal=refusal,
    )
