"""Counts over many games, to which games are added in the order in which they were played."""

from dataclasses import dataclass, field
from datetime import date
from itertools import permutations
from typing import TypedDict

from scorekeeper.game.analysis.result import Result, Showing
from scorekeeper.rules.players import likeness
from scorekeeper.stats.rating import Rating, rate

Counts = dict[str, int]


class Feat(TypedDict):
    """A record, which stays with whoever set it first."""

    value: int
    name: str
    address: str
    day: str


class PointsGroup(TypedDict):
    """Games whose points can be compared."""

    title: str
    games: int
    totals: dict[str, list[int]]
    """By person: games, and the sum of their totals."""


@dataclass
class Tally:
    """All of it is plain JSON. A person is the likeness of a name, and "" is the whole table."""

    is_rated: bool
    games: int = 0
    finished: int = 0
    names: dict[str, str] = field(default_factory=dict)
    counts: dict[str, Counts] = field(default_factory=dict)
    meetings: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    """By person and rival: games finished ahead, level and behind."""
    points: dict[str, PointsGroup] = field(default_factory=dict)
    feats: dict[str, dict[str, Feat]] = field(default_factory=dict)
    """By person and kind. A kind that counts points ends in its group's key."""
    ratings: dict[str, Rating] = field(default_factory=dict)

    def add(self, result: Result, address: str, day: date) -> None:
        showings = {
            likeness(one.name): one
            for one in result.showings
            if one.counts.get("hands") or one.place
        }
        if not showings:
            return
        places = {person: one.place for person, one in showings.items() if one.place}
        self.games += 1
        self.finished += result.finished
        for person, showing in showings.items():
            self._count(person, showing)
            self._note_feats(person, showing, result.points_key, address, day)
        for (person, place), (rival, rivals_place) in permutations(places.items(), 2):
            record = self.meetings.setdefault(person, {}).setdefault(rival, [0, 0, 0])
            record[(place >= rivals_place) + (place > rivals_place)] += 1
        self._add_points(result, showings)
        if self.is_rated:
            rate(self.ratings, places, self.finished)

    def _count(self, person: str, showing: Showing) -> None:
        self.names[person] = showing.name
        counts, place = self.counts.setdefault(person, {}), showing.place
        placing = {"finished": 1, "places": place, "wins": int(place == 1)} if place else {}
        for kind, number in (showing.counts | placing | {"games": 1}).items():
            counts[kind] = counts.get(kind, 0) + number

    def _note_feats(
        self, person: str, showing: Showing, group: str, address: str, day: date
    ) -> None:
        streak = showing.longest_streak if showing.longest_streak > 1 else None
        feats = {"streak": streak, f"comeback {group}": showing.comeback or None}
        feats |= {f"total {group}": showing.total, f"hand {group}": showing.best_hand}
        for holder in (person, ""):
            best = self.feats.setdefault(holder, {})
            for kind, value in feats.items():
                if value is not None and (kind not in best or value > best[kind]["value"]):
                    best[kind] = Feat(value=value, name=showing.name, address=address, day=str(day))

    def _add_points(self, result: Result, showings: dict[str, Showing]) -> None:
        title = f"{result.rules_title}, {len(result.showings)} players"
        group = self.points.setdefault(
            result.points_key, PointsGroup(title=title, games=0, totals={})
        )
        group["games"] += 1
        for person, showing in showings.items():
            if showing.total is not None:
                games, total = group["totals"].get(person, (0, 0))
                group["totals"][person] = [games + 1, total + showing.total]
