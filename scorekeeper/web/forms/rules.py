"""The fields under "Change the rules"."""

import re
from dataclasses import asdict, fields, replace
from typing import Any

from scorekeeper.rules.deck import MOST_CARDS, Deck
from scorekeeper.rules.house import Agreement, Customs
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.schedule import USUAL_MOST, Ladder, Schedule, typed_schedule
from scorekeeper.rules.trump import typed_trumps
from scorekeeper.web.forms.fields import Choice, Number, NumberChoice, Typed
from scorekeeper.web.forms.points import PointsForm, point_values
from scorekeeper.wording import rule_choices

LISTED = "listed"
CARDS = {cards: str(cards) for cards in range(1, MOST_CARDS + 1)}
_REPEATS = {1: "Once", 2: "Twice in a row", 3: "Three times", "players": "Once by each dealer"}


class Cards(Typed):
    def read(self, text: str) -> Schedule:
        return typed_schedule(text)

    def write(self, value: Schedule) -> str:
        return " ".join(map(str, value))


class Trumps(Typed):
    def read(self, text: str) -> tuple[str, ...]:
        return typed_trumps(text)

    def write(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


class DeckSize(Typed):
    def read(self, text: str) -> Deck:
        return "8-each" if re.fullmatch(r"8[ -]*each", text.lower()) else whole_number(text)

    def write(self, value: Deck) -> str:
        return str(value).replace("-each", " each")


class RulesForm(PointsForm):
    """Fields carry the names that the rules have in a game file."""

    shape = Choice("The hands go", rule_choices.SHAPES)
    most = NumberChoice(
        "The largest hand",
        {
            None: f"What the deck allows, up to {USUAL_MOST}",
            "deck": "All that the deck allows",
            "by-players": "10, or fewer with six players or more",
            **CARDS,
        },
    )
    at_most = NumberChoice("The largest hand is dealt", _REPEATS)
    fewest = NumberChoice("The smallest hand", CARDS)
    at_fewest = NumberChoice("The smallest hand is dealt", _REPEATS)
    step = NumberChoice(
        "From hand to hand", {1: "One card at a time", 2: "In steps of two", 3: "In steps of three"}
    )
    hands = Number("Number of hands", description="Leave it empty to go through the hands once.")
    cards = Cards(
        "Your own list of hands",
        description="Cards in each hand, such as 7 5 3 1. This replaces the choices above.",
    )
    deck = DeckSize(
        "Cards in the deck",
        description="Leave it empty for 52, or 104 from six players. A Five Hundred deck has 63. "
        "“8 each” is eight for each player.",
    )
    bidding = Choice("Who bids first", rule_choices.BIDDINGS)
    hook = Choice("The last bid", rule_choices.HOOK)
    hook_from = NumberChoice(
        "That restriction holds",
        {n: f"From {n} cards up" for n in CARDS} | {1: "In every hand"},
    )
    zeros_in_a_row = NumberChoice(
        "A player may bid zero",
        {None: "As often as they like", 1: "Never twice in a row"}
        | {n: f"At most {n} times in a row" for n in range(2, 6)},
    )
    blind_one_card = Choice("One-card hands", rule_choices.BLIND_ONE_CARD)
    trump = Choice(
        "Trump", rule_choices.TRUMP | {LISTED: "The trump is fixed, or goes round in order."}
    )
    trumps = Trumps("The order of trumps", description="One suit, or a list such as H D C S none.")
    full_deck_trump = Choice("When the whole deck is dealt", rule_choices.FULL_DECK_TRUMPS)
    lead = Choice("The first trick", rule_choices.LEADS)
    must_trump = Choice("Out of the suit", rule_choices.MUST_TRUMP)

    def agreement(self, base: Agreement) -> Agreement:
        """The hands shrink to fit the deck only while their size is the base's own."""
        rules = {rule.name: self[rule.name].data for rule in fields(Customs) if rule.name in self}
        if self.trump.data == LISTED:
            rules["trump"] = self.trumps.value
        schedule = self.cards.data
        if schedule is None:
            schedule = Ladder(**{part.name: self[part.name].data for part in fields(Ladder)})
        shrinks = base.shrinks and _sizes(schedule) == _sizes(base.schedule)
        rules |= self.point_rules()
        return replace(base, deck=self.deck.data, schedule=schedule, shrinks=shrinks, **rules)


def _sizes(schedule: Ladder | Schedule) -> object:
    return (schedule.most, schedule.fewest) if isinstance(schedule, Ladder) else schedule


def rule_values(agreement: Agreement) -> dict[str, Any]:
    """What the fields hold for these rules."""
    schedule, trump = agreement.schedule, agreement.trump
    hands = (
        asdict(schedule) if isinstance(schedule, Ladder) else asdict(Ladder()) | {"cards": schedule}
    )
    trumps = {} if isinstance(trump, str) else {"trump": LISTED, "trumps": trump}
    return agreement.customs() | hands | trumps | {"deck": agreement.deck} | point_values(agreement)
