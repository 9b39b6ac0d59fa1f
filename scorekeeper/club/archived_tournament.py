"""A tournament as a backup carries it, and whether one copy of it continues another."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import NamedTuple

from scorekeeper.club.tournament import Spot, Tournament
from scorekeeper.rules.players import likeness


class ArchivedTournament(NamedTuple):
    identity: str
    day: date
    tournament: Tournament
    games: Mapping[Spot, str]
    """The identity of each table's game, unless that was deleted."""


def is_start_of(one: Tournament, other: Tournament, person_of: Callable[[str], str]) -> bool:
    """Whether the other has all of this one's rounds and players, and perhaps more.

    Each scorebook spells names its own way, so whoever has had a seat is known by that.
    """
    if one.agreement != other.agreement:
        return False
    if other.rounds and not one.rounds:
        # Until the first draw, names also leave the list.
        return True
    if one.rounds != other.rounds[: len(one.rounds)] or len(one.names) > len(other.names):
        return False
    seated = set(chain(*one.tables.values()))
    return all(
        player in seated or person_of(name) == person_of(other.names[player])
        for player, name in enumerate(one.names)
    )


def continued(ours: Tournament, theirs: Tournament) -> Tournament | None:
    """Theirs with our names, unless one of its newcomers has a name that is taken in ours."""
    settled = ours.names if ours.rounds else ()
    names = (*settled, *theirs.names[len(settled) :])
    return replace(theirs, name=ours.name, names=names) if are_distinct(names) else None


def are_distinct(names: tuple[str, ...]) -> bool:
    return len(set(map(likeness, names))) == len(names)
