"""Starting a game, and choosing its rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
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
from scorekeeper.web.forms.new_game import BlankSeatsForm, SeatsForm
from scorekeeper.web.forms.rules_choice import LAST_TIME, RulesChoice, saved_key
from scorekeeper.web.new_games import open_table, own_scorebook
from scorekeeper.web.presenters.new_game import cards, chips, last_players
from scorekeeper.web.presenters.rules_preview import preview
from scorekeeper.web.storage import database

blueprint = Blueprint("new_game", __name__, url_prefix="/games/new")

# The buttons that only bring the form back, filled in further.
FORM_BUTTONS = {"preview", "use", "seat", "same_players"}


@blueprint.get("")
def show() -> ResponseReturnValue:
    asked = MultiDict({"preset": request.args.get("preset", "")})
    # A scorebook whose games were all imported or deleted has no last time.
    if asked["preset"] == LAST_TIME and not RulesChoice(asked).last_game:
        asked.clear()
    return form_page(asked)


@blueprint.get("/save")
@blueprint.get("/forget")
def reopened() -> ResponseReturnValue:
    """These addresses stay in the address bar after their buttons, and so in restored tabs."""
    return redirect(url_for(".show"), 303)


@blueprint.post("")
def create() -> ResponseReturnValue:
    if request.form.keys() & FORM_BUTTONS:
        return form_page(request.form)
    seats = SeatsForm()
    try:
        game, choice = game_asked_for(seats), RulesChoice(request.form)
        if choice.is_to_be_saved:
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
    return form_page(_sent(preset="", based_on="", rules_name=""))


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
    agreement, name = choice.agreement(), choice.name
    if not name.strip():
        raise Refusal(_("Give these rules a name, to find them by next time."))
    scorebook = own_scorebook()
    saved = saved_rules.save(database(), scorebook.id, name, agreement, choice.offer.saved)
    flash(_("The rules are saved as {name}.", name=saved.name))
    return saved


def _sent(**changes: object) -> MultiDict[str, str]:
    """The form as it was sent, with some fields replaced."""
    sent = MultiDict(request.form)
    for name, value in changes.items():
        sent[name] = "" if value is None else str(value)
    return sent


def form_page(sent: MultiDict[str, str], refusal: Text | None = None) -> str:
    """New game, or the blank sheet's page if the request is for it or came from it."""
    is_blank = request.blueprint == "blank" or "blank" in request.form
    seats, choice = BlankSeatsForm() if is_blank else SeatsForm(), RulesChoice(sent)
    if "same_players" in sent:
        seats.take_seats(last_players(choice))
    elif seats.seat.data:
        seats.take_seats([seats.seat.data])
    in_view, folded = cards(choice, seats.table_size)
    return render_template(
        "setup/blank_sheet.html" if is_blank else "setup/new_game.html",
        chips=chips(game_lists.labels(database(), access.current_id(), PLAYER), seats.names),
        last_players=last_players(choice),
        seats=seats,
        choice=choice,
        form=choice.form,
        in_view=in_view,
        folded=folded,
        preview=preview(choice, seats.table_size),
        refusal=refusal,
    )
