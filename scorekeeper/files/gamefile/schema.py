"""The keys and types of a game file. Whether the values make a game is for the core to say."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag

from scorekeeper.game.game import Game, start
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.presets import CLASSIC, named_preset
from scorekeeper.rules.schedule import Ladder
from scorekeeper.rules.scoring import Scoring, Terms, named_scoring
from scorekeeper.rules.streak import Streak


def without_fraction(value: object) -> object:
    # JSON has one kind of number, and some programs write 3 as 3.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value


Whole = Annotated[int, BeforeValidator(without_fraction)]


def _kind(value: object) -> str:
    kinds: dict[type, str] = {str: "<text>", list: "<list>", dict: "<object>"}
    return kinds.get(type(value), "<number>")


def _either(error_type: str) -> Discriminator:
    """Choose a union's member by the kind of value, so that a mistake gets one message.

    `parsing.py` has the message for each type of error.
    """
    return Discriminator(_kind, custom_error_type=error_type, custom_error_message=error_type)


class StrictModel(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    def given(self) -> dict[str, Any]:
        """What the file spelled out. The core supplies the defaults."""
        return {key: value for key, value in self if value is not None}


Number = Annotated[Whole, Tag("<number>")]
Most = Annotated[
    Number | Annotated[Literal["by-players", "deck"], Tag("<text>")],
    _either("most"),
]
Repeats = Annotated[Number | Annotated[Literal["players"], Tag("<text>")], _either("repeats")]
Deck = Annotated[Number | Annotated[Literal["8-each"], Tag("<text>")], _either("deck")]


class LadderPart(StrictModel):
    shape: str | None = None
    most: Most | None = None
    fewest: Whole | None = None
    step: Whole | None = None
    hands: Whole | None = None
    at_most: Repeats | None = None
    at_fewest: Repeats | None = None


class StreakPart(StrictModel):
    length: Whole
    made: Whole | None = None
    missed: Whole | None = None
    from_cards: Whole | None = None


class TermsPart(StrictModel):
    points: Whole = 0
    bid: Whole = 0
    tricks: Whole = 0
    cards: Whole = 0
    bid_squared: Whole = 0
    off: Whole = 0
    off_squared: Whole = 0
    off_triangular: Whole = 0


class ScoringPart(StrictModel):
    made: TermsPart
    missed: TermsPart
    over: TermsPart | None = None
    under: TermsPart | None = None
    zero_made: TermsPart | None = None
    zero_missed: TermsPart | None = None


AnySchedule = Annotated[
    Annotated[list[Whole], Tag("<list>")] | Annotated[LadderPart, Tag("<object>")],
    _either("schedule"),
]
AnyScoring = Annotated[
    Annotated[str, Tag("<text>")] | Annotated[ScoringPart, Tag("<object>")],
    _either("scoring"),
]


AnyTrump = Annotated[
    Annotated[str, Tag("<text>")] | Annotated[list[str], Tag("<list>")],
    _either("trump"),
]

# For these, null is a rule of its own, which overrules a preset.
_MAY_BE_NONE = {"zero_bonus", "target", "streak", "zeros_in_a_row"}


class PointsPart(StrictModel):
    scoring: AnyScoring | None = None
    zero_bonus: Whole | None = None
    streak: StreakPart | None = None
    target: Whole | None = None
    tie: str | None = None

    def stated(self) -> dict[str, Any]:
        """The rules that are spelled out, as the core's values."""
        rules = dict.fromkeys(_MAY_BE_NONE & self.model_fields_set) | self.given()
        return {key: _rule(key, value) for key, value in rules.items() if key != "preset"}


def _rule(key: str, written: object) -> object:
    match written:
        case str() if key == "scoring":
            return named_scoring(written.strip().lower())
        case str():
            return written.strip().lower()
        case ScoringPart():
            return Scoring(**{case: Terms(**t.given()) for case, t in written.given().items()})
        case LadderPart():
            return Ladder(**written.given())
        case StreakPart():
            return Streak(**written.given())
        case list():
            return tuple(_rule("", item) for item in written)
    return written


class RulesPart(PointsPart):
    preset: str | None = None
    deck: Deck | None = None
    schedule: AnySchedule | None = None
    bidding: str | None = None
    hook: bool | None = None
    hook_from: Whole | None = None
    zeros_in_a_row: Whole | None = None
    blind_one_card: bool | None = None
    lead: str | None = None
    must_trump: bool | None = None
    trump: AnyTrump | None = None
    full_deck_trump: str | None = None
    noting: str | None = None


class StartPart(StrictModel):
    players: list[str]
    first_dealer: Whole | None = None
    rules: RulesPart = RulesPart()

    def game(self, preset_name: str | None = None) -> Game:
        """The game before its first entry. A preset supplies the rules that are left out."""
        preset = named_preset(preset_name or self.rules.preset or CLASSIC)
        agreement = preset.changed(**self.rules.stated())
        preset.check_table_size(agreement, len(self.players))
        return replace(start(self.players, agreement, self.first_dealer), agreement=None)


class OpenPart(StrictModel):
    """A part that keeps its other keys, to compare the results and warn of unknown ones."""

    model_config = ConfigDict(extra="allow")


class HandPart(OpenPart):
    bids: list[Whole | None] | None = None
    tricks: list[Whole | None] | None = None
    made: list[bool | None] | None = None
    trump: str | None = None


class DatedPart(StartPart):
    id: Any = None
    date: str | None = None
    place: str | None = None
    note: str | None = None


class GameFile(DatedPart):
    model_config = ConfigDict(extra="allow")

    format: str | None = None
    version: Whole | None = None
    preset: str | None = None
    hands: list[HandPart] = []
    ended_early: bool = False
    start: StartPart | None = None
    entries: list[dict[str, Any]] | None = None


class AgreementPart(RulesPart):
    shrinks: bool = False

    def agreement(self) -> Agreement:
        return Agreement(**self.stated())


class SavedRulesPart(StrictModel):
    name: str
    agreement: AgreementPart


class PersonPart(StrictModel):
    name: str
    spellings: list[str]


class BackupHead(StrictModel):
    format: str
    version: Whole
    saved_rules: list[SavedRulesPart] = Field(max_length=1000)
    people: list[PersonPart] = []
    tournaments: list[dict[str, Any]] = []


class ArchivedGamePart(DatedPart):
    agreement: AgreementPart | None
    date_unknown: bool | None = None
    arrival: str | None = None
    started_at: str
    entries: list[dict[str, Any]]
    times: list[str]
