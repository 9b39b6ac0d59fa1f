"""The fields under "Change the rules"."""

from dataclasses import fields

from scorekeeper.rules import sentences
from scorekeeper.rules.deck import MOST_CARDS
from scorekeeper.rules.house import Agreement, Customs
from scorekeeper.rules.schedule import SHAPES, USUAL_MOST, Ladder, Schedule, typed_schedule
from scorekeeper.rules.scoring import SCORINGS, name_of
from scorekeeper.rules.scoring_words import scoring_label
from scorekeeper.rules.tricks import LEADS
from scorekeeper.web.forms.fields import Choice, Form, Number, NumberChoice, Typed

_CLASSIC, _LADDER = Agreement(), Ladder()
_CARDS = {cards: str(cards) for cards in range(1, MOST_CARDS + 1)}


class Cards(Typed):
    def read(self, text: str) -> Schedule:
        return typed_schedule(text)

    def write(self, value: Schedule) -> str:
        return " ".join(map(str, value))


class RulesForm(Form):
    """Fields carry the names that the rules have in a game file."""

    shape = Choice(
        "The hands go", {name: shape.title for name, shape in SHAPES.items()}, default=_LADDER.shape
    )
    most = NumberChoice(
        "The largest hand",
        {
            None: f"What the deck allows, up to {USUAL_MOST}",
            "by-players": "10, or fewer with six players or more",
            **_CARDS,
        },
    )
    fewest = NumberChoice("The smallest hand", _CARDS, default=_LADDER.fewest)
    step = NumberChoice(
        "From hand to hand",
        {1: "One card at a time", 2: "In steps of two", 3: "In steps of three"},
        default=_LADDER.step,
    )
    hands = Number("Number of hands", description="Leave it empty to go through the hands once.")
    cards = Cards(
        "Your own list of hands",
        description="Cards in each hand, such as 7 5 3 1. This replaces the choices above.",
    )
    deck = Number(
        "Cards in the deck",
        description="Leave it empty for 52, or 104 from six players. A Five Hundred deck has 63.",
    )
    hook = Choice("The dealer's bid", sentences.HOOK, default=_CLASSIC.hook)
    scoring = Choice(
        "Scoring",
        {name: scoring_label(scoring) for name, scoring in SCORINGS.items()},
        default=name_of(_CLASSIC.scoring),
    )
    zero_bonus = NumberChoice(
        "A made bid of zero",
        {None: "Scores what the scoring gives it"} | {n: f"Scores {n}" for n in (5, 10, 20)},
    )
    target = Number(
        "Race to an exact total",
        description="Usually 100. Going over bounces back. Leave it empty and the highest wins.",
    )
    trump = Choice("Trump", sentences.TRUMP, default=_CLASSIC.trump)
    lead = Choice("The first trick", LEADS, default=_CLASSIC.lead)
    must_trump = Choice("Out of the suit", sentences.MUST_TRUMP, default=_CLASSIC.must_trump)

    def agreement(self) -> Agreement:
        customs = {rule.name: self[rule.name].data for rule in fields(Customs)}
        customs["scoring"] = SCORINGS[self.scoring.data]
        schedule = self.cards.data
        if schedule is None:
            schedule = Ladder(**{part.name: self[part.name].data for part in fields(Ladder)})
        return Agreement(deck=self.deck.data, schedule=schedule, **customs)

    @property
    def is_changed(self) -> bool:
        return any(field.errors or field.data != field.default for field in self)
