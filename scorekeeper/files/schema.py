"""The keys and types of a game file. Whether the values make a game is for the core to say."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Tag

from scorekeeper.rules.house import Agreement
from scorekeeper.rules.schedule import Ladder
from scorekeeper.rules.scoring import Scoring, Terms, named_scoring


def _without_fraction(value: object) -> object:
    # JSON has one kind of number, and some programs write 3 as 3.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value


Whole = Annotated[int, BeforeValidator(_without_fraction)]


def _kind(value: object) -> str:
    kinds: dict[type, str] = {str: "<text>", list: "<list>", dict: "<object>"}
    return kinds.get(type(value), "<number>")


def _either(expected: str) -> Discriminator:
    """Choose a union's member by the kind of value, so that a mistake gets one message."""
    return Discriminator(_kind, custom_error_type="either", custom_error_message=expected)


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    def given(self) -> dict[str, Any]:
        """What the file spelled out. The core supplies the defaults."""
        return {key: value for key, value in self if value is not None}


class LadderPart(Part):
    shape: str | None = None
    most: (
        Annotated[
            Annotated[Whole, Tag("<number>")] | Annotated[Literal["by-players"], Tag("<text>")],
            _either('a number or "by-players"'),
        ]
        | None
    ) = None
    fewest: Whole | None = None
    step: Whole | None = None
    hands: Whole | None = None


class TermsPart(Part):
    points: Whole = 0
    bid: Whole = 0
    tricks: Whole = 0
    cards: Whole = 0
    bid_squared: Whole = 0
    off: Whole = 0
    off_squared: Whole = 0
    off_triangular: Whole = 0


class ScoringPart(Part):
    made: TermsPart
    missed: TermsPart
    over: TermsPart | None = None
    under: TermsPart | None = None
    zero_made: TermsPart | None = None
    zero_missed: TermsPart | None = None


AnySchedule = Annotated[
    Annotated[list[Whole], Tag("<list>")] | Annotated[LadderPart, Tag("<object>")],
    _either("a list of card counts, or an object with a shape"),
]
AnyScoring = Annotated[
    Annotated[str, Tag("<text>")] | Annotated[ScoringPart, Tag("<object>")],
    _either("a scoring's name, or an object with its cases"),
]


def to_scoring(written: str | ScoringPart) -> Scoring:
    if isinstance(written, str):
        return named_scoring(written)
    return Scoring(**{case: Terms(**terms.given()) for case, terms in written.given().items()})


class RulesPart(Part):
    deck: Whole | None = None
    schedule: AnySchedule | None = None
    hook: bool | None = None
    scoring: AnyScoring | None = None
    zero_bonus: Whole | None = None
    target: Whole | None = None
    lead: str | None = None
    must_trump: bool | None = None
    trump: str | None = None

    def agreement(self) -> Agreement:
        rules = self.given()
        if isinstance(self.schedule, LadderPart):
            rules["schedule"] = Ladder(**self.schedule.given())
        elif self.schedule is not None:
            rules["schedule"] = tuple(self.schedule)
        if self.scoring is not None:
            rules["scoring"] = to_scoring(self.scoring)
        return Agreement(**rules)


class OpenPart(Part):
    """Keeps its other keys: results to compare, and strangers to warn of."""

    model_config = ConfigDict(extra="allow")


class HandPart(OpenPart):
    bids: list[Whole | None] | None = None
    tricks: list[Whole | None] | None = None
    trump: str | None = None


class GameFile(OpenPart):
    format: str | None = None
    version: Whole | None = None
    players: list[str]
    first_dealer: Whole | None = None
    rules: RulesPart = RulesPart()
    hands: list[HandPart] = []
    ended_early: bool = False
