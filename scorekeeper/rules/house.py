"""A table's house rules: as it states them, and as they are settled for one game."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from scorekeeper.language.messages import lazy
from scorekeeper.rules.bidding import BIDDINGS, TOGETHER
from scorekeeper.rules.deck import LARGEST_DECK, MOST_CARDS, Deck, deck_size, most_cards
from scorekeeper.rules.players import check_table_size
from scorekeeper.rules.refusal import check_between, check_one_of
from scorekeeper.rules.schedule import MOST_HANDS, Ladder, Schedule, check_schedule
from scorekeeper.rules.scoring import LARGEST_FACTOR, SCORINGS, Scoring
from scorekeeper.rules.streak import Streak
from scorekeeper.rules.tricks import LEADS, NOTINGS
from scorekeeper.rules.trump import FULL_DECK_TRUMPS, NO_TRUMP, TURNED, TrumpRule, check_trump_rule
from scorekeeper.rules.winning import LARGEST_TARGET, TIES


@dataclass(frozen=True, kw_only=True)
class Customs:
    """The rules that hold for any number of players. The defaults are the classic game."""

    bidding: str = "left"
    hook: bool = True
    hook_from: int = 1
    zeros_in_a_row: int | None = None
    blind_one_card: bool = False
    scoring: Scoring = SCORINGS["standard"]
    zero_bonus: int | None = None
    streak: Streak | None = None
    target: int | None = None
    tie: str = "share"
    lead: str = "left"
    must_trump: bool = False
    trump: TrumpRule = TURNED
    full_deck_trump: str = NO_TRUMP
    noting: str = "tricks"

    def __post_init__(self) -> None:
        check_one_of(self.bidding, BIDDINGS, lazy("The bidding can't be {word}. Choose {choices}."))
        check_between(
            self.hook_from,
            1,
            MOST_CARDS,
            lazy(
                "The smallest hand with a restriction must be from {low} to {high}, not {number}."
            ),
        )
        check_one_of(self.tie, TIES, lazy("The tie-break can't be {word}. Choose {choices}."))
        check_one_of(self.lead, LEADS, lazy("The lead can't be {word}. Choose {choices}."))
        check_trump_rule(self.trump)
        check_one_of(self.noting, NOTINGS, lazy("What is noted can't be {word}. Choose {choices}."))
        check_one_of(
            self.full_deck_trump,
            FULL_DECK_TRUMPS,
            lazy("The trump of a full deck can't be {word}. Choose {choices}."),
        )
        if self.zeros_in_a_row is not None:
            check_between(
                self.zeros_in_a_row,
                0,
                MOST_HANDS,
                lazy("The zero bids in a row must be from {low} to {high}, not {number}."),
            )
        if self.zero_bonus is not None:
            check_between(
                self.zero_bonus,
                -LARGEST_FACTOR,
                LARGEST_FACTOR,
                lazy("A made zero's score must be from {low} to {high}, not {number}."),
            )
        if self.target is not None:
            check_between(
                self.target,
                1,
                LARGEST_TARGET,
                lazy("The target must be from {low} to {high}, not {number}."),
            )

    def customs(self) -> dict[str, Any]:
        return {rule.name: getattr(self, rule.name) for rule in fields(Customs)}

    def restricts(self, cards: int) -> bool:
        """Whether the last bidder is restricted in a hand of this size."""
        return self.hook and self.bidding != TOGETHER and cards >= self.hook_from

    @cached_property
    def full_scoring(self) -> Scoring:
        """The scoring with the table's own value for a made zero."""
        return self.scoring.with_zero_bonus(self.zero_bonus)


@dataclass(frozen=True, kw_only=True)
class HouseRules(Customs):
    """The rules of one game, with nothing left to work out."""

    deck: int
    schedule: Schedule


@dataclass(frozen=True, kw_only=True)
class Agreement(Customs):
    """The rules as a table states them, before it has counted its players."""

    deck: Deck = None
    schedule: Ladder | Schedule = field(default_factory=Ladder)
    shrinks: bool = False
    """Whether hands too large for the deck are made smaller, where they would be refused."""

    def settle(self, players: int) -> HouseRules:
        check_table_size(players)
        deck = deck_size(self.deck, players)
        check_between(
            deck,
            2,
            LARGEST_DECK,
            lazy("The number of cards in the deck must be from {low} to {high}, not {number}."),
        )
        schedule = self.schedule
        if isinstance(schedule, Ladder):
            schedule = schedule.climb(deck, players, self.shrinks)
        elif self.shrinks:
            schedule = tuple(min(cards, max(1, most_cards(deck, players))) for cards in schedule)
        check_schedule(schedule, deck, players)
        return HouseRules(deck=deck, schedule=schedule, **self.customs())
