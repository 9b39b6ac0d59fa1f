"""One table's whole agreement."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from scorekeeper.rules.deck import LARGEST_DECK, usual_deck
from scorekeeper.rules.players import check_table_size
from scorekeeper.rules.refusal import check_between, check_one_of
from scorekeeper.rules.schedule import Ladder, Schedule, check_schedule
from scorekeeper.rules.scoring import LARGEST_FACTOR, SCORINGS, Scoring, Terms
from scorekeeper.rules.tricks import LEADS
from scorekeeper.rules.trump import NO_TRUMP, TURNED
from scorekeeper.rules.winning import LARGEST_TARGET


@dataclass(frozen=True, kw_only=True)
class Customs:
    """The rules that hold for any number of players. The defaults are the classic game."""

    hook: bool = True
    scoring: Scoring = SCORINGS["standard"]
    zero_bonus: int | None = None
    target: int | None = None
    lead: str = "left"
    must_trump: bool = False
    trump: str = TURNED

    def __post_init__(self) -> None:
        check_one_of(self.lead, LEADS, "The lead")
        check_one_of(self.trump, (TURNED, NO_TRUMP), "The trump")
        if self.zero_bonus is not None:
            check_between(self.zero_bonus, -LARGEST_FACTOR, LARGEST_FACTOR, "A made zero's score")
        if self.target is not None:
            check_between(self.target, 1, LARGEST_TARGET, "The target")

    @cached_property
    def full_scoring(self) -> Scoring:
        """The scoring with the table's own value for a made zero."""
        if self.zero_bonus is None:
            return self.scoring
        return replace(self.scoring, zero_made=Terms(self.zero_bonus))


@dataclass(frozen=True, kw_only=True)
class HouseRules(Customs):
    """The rules of one game, with nothing left to work out."""

    deck: int
    schedule: Schedule


@dataclass(frozen=True, kw_only=True)
class Agreement(Customs):
    """The rules as a table states them, before it has counted its players."""

    deck: int | None = None
    schedule: Ladder | Schedule = field(default_factory=Ladder)

    def settle(self, players: int) -> HouseRules:
        check_table_size(players)
        deck = usual_deck(players) if self.deck is None else self.deck
        check_between(deck, 2, LARGEST_DECK, "The number of cards in the deck")
        schedule = self.schedule
        if isinstance(schedule, Ladder):
            schedule = schedule.climb(deck, players)
        check_schedule(schedule, deck, players)
        customs = {rule.name: getattr(self, rule.name) for rule in fields(Customs)}
        return HouseRules(deck=deck, schedule=schedule, **customs)
