"""Forms that change a game's length or its scoring."""

from typing import Any

from scorekeeper.game import entries as e
from scorekeeper.game.analysis import pace
from scorekeeper.game.checks.mishaps import first_unplanned_hand
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import Schedule, typed_schedule
from scorekeeper.store.games import StoredGame
from scorekeeper.web.forms.choices import Choice
from scorekeeper.web.forms.mishap import MishapForm
from scorekeeper.web.forms.points import PointsForm, point_values
from scorekeeper.web.forms.rules import Cards
from scorekeeper.web.presenters.time_left import minutes_left
from scorekeeper.wording.house_rules import hands_sentence
from scorekeeper.wording.pace import duration, plan_title

_NO_MORE = "none"


class PlanChoice(Choice):
    """The hands to come, as a list of their cards."""

    as_radios = True

    def read(self, text: str) -> Schedule:
        return () if text == _NO_MORE else typed_schedule(text)

    def write(self, value: Schedule) -> str:
        return " ".join(map(str, value)) or _NO_MORE


class ReplanForm(MishapForm):
    title = lazy("Fewer or more hands")

    plan = PlanChoice(lazy("Instead"))
    cards = Cards(
        lazy("Or your own list"),
        description=lazy(
            "Cards in each hand to come, such as 5 3 1. This replaces the choice above."
        ),
    )

    def prepare(self, sheet: Sheet) -> None:
        if sheet.turn:
            self.intro = self._intro(sheet.turn.hand.cards, sheet.to_come)
        plans = pace.plans(sheet).items()
        self.plan.offer({plan: self._option(plan_title(kind, plan), plan) for plan, kind in plans})

    def mishap(self, sheet: Sheet) -> e.Mishap:
        cards = self.cards.data or self.plan.data
        if cards is None:
            raise Refusal(_("Choose one of the plans, or type the hands to come."))
        return e.Replan(first_unplanned_hand(sheet), cards)

    def _intro(self, cards: int, to_come: Schedule) -> str:
        kept = ngettext(
            "This hand keeps its {n} card (Wrong cards changes that).",
            "This hand keeps its {n} cards (Wrong cards changes that).",
            cards,
        )
        if to_come:
            after = _("After it: {hands}", hands=hands_sentence(to_come))
        else:
            after = _("After it: no more hands.")
        return self._with_time(f"{kept} {after}", to_come)

    def _option(self, title: str, plan: Schedule) -> str:
        if plan:
            label = _("{title}: {hands}", title=title, hands=hands_sentence(plan))
        else:
            label = _("{title}: no more hands.", title=title)
        return self._with_time(label, plan)

    def _with_time(self, sentences: str, plan: Schedule) -> str:
        if minutes := minutes_left(self.stored, plan):
            return " ".join([sentences, _("The game ends in {time}.", time=duration(minutes))])
        return sentences


class RescoreForm(MishapForm, PointsForm):
    title = lazy("Change the scoring")
    button = lazy("Show the totals")
    template = "game/rescore.html"
    intro = lazy("Every hand is scored again. You see the totals before anything is saved.")
    shows_totals = True

    def __init__(self, stored: StoredGame, **sources: Any) -> None:
        super().__init__(stored, data=point_values(stored.sheet.rules), **sources)
        self.follow_the_scoring()

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Rescore(**self.point_rules())
