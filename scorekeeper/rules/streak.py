"""A bonus for a run of made bids, and a forfeit for a run of missed ones."""

from dataclasses import dataclass

from scorekeeper.language.messages import lazy
from scorekeeper.rules.deck import MOST_CARDS
from scorekeeper.rules.refusal import check_between
from scorekeeper.rules.schedule import MOST_HANDS
from scorekeeper.rules.scoring import LARGEST_FACTOR


@dataclass(frozen=True)
class Streak:
    length: int
    made: int = 0
    missed: int = 0
    from_cards: int = 1

    def __post_init__(self) -> None:
        check_between(
            self.length,
            1,
            MOST_HANDS,
            lazy("The length of a streak must be from {low} to {high}, not {number}."),
        )
        check_between(
            self.from_cards,
            1,
            MOST_CARDS,
            lazy("The smallest hand in a streak must be from {low} to {high}, not {number}."),
        )
        for points in (self.made, self.missed):
            check_between(
                points,
                -LARGEST_FACTOR,
                LARGEST_FACTOR,
                lazy("A streak's points must be from {low} to {high}, not {number}."),
            )

    def after(self, run: int, made: bool, cards: int) -> tuple[int, int]:
        """A player's new run, and the points that it earns now. A run of misses is negative."""
        if cards < self.from_cards:
            return run, 0
        run = max(run, 0) + 1 if made else min(run, 0) - 1
        if abs(run) < self.length:
            return run, 0
        return 0, self.made if made else self.missed
