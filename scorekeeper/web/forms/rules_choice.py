"""Choosing a new game's rules: a preset, last time's or saved ones, and any changes to them."""

from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from scorekeeper.game.checks import play
from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.presets import CLASSIC, PRESETS, Preset
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games, saved_rules
from scorekeeper.store.saved_rules import SavedRules
from scorekeeper.web import access
from scorekeeper.web.forms.fields import shown_text
from scorekeeper.web.forms.points import FACTOR_FIELDS, OWN
from scorekeeper.web.forms.rules import RulesForm, rule_values
from scorekeeper.web.storage import database

LAST_TIME = "last"


@dataclass(frozen=True)
class Offer:
    """One set of rules in the list to choose from."""

    title: str
    agreement: Agreement
    preset: Preset | None = None
    saved: SavedRules | None = None


class RulesChoice:
    """The field `preset` picks an offer. `based_on` names the one that the other fields showed.

    So a field overrules the picked offer only where somebody changed it, and a form that
    changes nothing but its preset gets that preset whole.
    """

    def __init__(self, sent: MultiDict[str, str]) -> None:
        self.offers = _offers()
        self._asked = sent.get("use") or sent.get("preset", "").strip().lower() or CLASSIC
        self.key = self._asked if self._asked in self.offers else CLASSIC
        self.offer = self.offers[self.key]
        shown = self.offers.get(sent.get("based_on", ""))
        changes = MultiDict[str, str]() if "use" in sent else _changes(sent, shown)
        self.form = RulesForm(formdata=changes, data=rule_values(self.offer.agreement))
        self.form.follow_the_scoring()

    def agreement(self, players: int | None = None) -> Agreement:
        if self._asked != self.key:
            raise Refusal(
                _("There are no rules called {name} here. Choose others.", name=quoted(self._asked))
            )
        self.form.check()
        agreement = self.form.agreement(self.offer.agreement)
        if self.offer.preset and players:
            self.offer.preset.check_table_size(agreement, players)
        return agreement

    @property
    def is_changed(self) -> bool:
        try:
            return self.agreement() != self.offer.agreement
        except Refusal:
            return True


def saved_key(saved: SavedRules) -> str:
    return f"saved-{saved.id}"


def _offers() -> dict[str, Offer]:
    offers = {}
    if access.held():
        scorebook = access.current_scorebook()
        if last := games.last_started(database(), scorebook.id):
            offers[LAST_TIME] = Offer(_("The rules we played last time"), play.agreed(last.sheet))
        for saved in saved_rules.of(database(), scorebook.id):
            offers[saved_key(saved)] = Offer(saved.name, saved.agreement, saved=saved)
    return offers | {
        name: Offer(str(one.title), one.agreement, one) for name, one in PRESETS.items()
    }


def _changes(sent: MultiDict[str, str], shown: Offer | None) -> MultiDict[str, str]:
    """The fields that were sent with another value than the page showed."""
    if shown is None:
        return sent
    untouched = RulesForm(formdata=None, data=rule_values(shown.agreement))
    changed = {
        name for name in sent if name in untouched and sent[name] != shown_text(untouched[name])
    }
    # A scoring of the table's own is kept or dropped as a whole.
    own_scoring = FACTOR_FIELDS | {"scoring"}
    if sent.get("scoring") != OWN:
        changed -= FACTOR_FIELDS
    elif changed & own_scoring:
        changed |= own_scoring
    return MultiDict({name: sent.get(name, "") for name in changed})
