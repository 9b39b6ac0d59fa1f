"""What the scorekeeper said. Hands count from 1, and a player is a place in the game's names.

These classes and their fields are stored by name: renaming one needs a migration.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Bid:
    hand: int
    player: int
    bid: int


@dataclass(frozen=True)
class Tricks:
    """One count. The counts that it makes certain are not entries, so Undo takes them too."""

    hand: int
    player: int
    tricks: int


@dataclass(frozen=True)
class Trump:
    hand: int
    trump: str


@dataclass(frozen=True)
class End:
    """The table stopped before the game was over."""


@dataclass(frozen=True)
class Undo:
    """Takes back the latest entry that still stands."""


Fact = Bid | Tricks | Trump | End
Entry = Fact | Undo


def standing(entries: Iterable[Entry]) -> list[Fact]:
    """The entries that have not been taken back."""
    facts: list[Fact] = []
    for entry in entries:
        if isinstance(entry, Undo):
            facts.pop()
        else:
            facts.append(entry)
    return facts
