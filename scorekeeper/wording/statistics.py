"""A tally as tables, for a page and a download alike."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date

from scorekeeper.rules.players import likeness
from scorekeeper.stats import rating
from scorekeeper.stats.tally import Counts, Tally

# A group's rarer rules would bury its usual ones.
MOST_GROUPS = 4
_FEATS = {"total": "Highest total", "hand": "Best hand", "comeback": "Biggest comeback"}


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole else None


@dataclass(frozen=True)
class Person:
    name: str
    is_new: bool = False


@dataclass(frozen=True)
class GameLink:
    address: str
    day: date


Cell = str | int | float | None | Share | Person | GameLink


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    note: str = ""
    decimals: int = 1
    """For its averages."""


def tables(tally: Tally, person: str = "") -> list[Table]:
    """For one person, or for the whole scorebook."""
    people = [p for p in _by_games(tally) if person in ("", p)]
    counts = Counter[str]()
    for one in people:
        counts.update(tally.counts[one])
    found = [
        _ratings(tally, people),
        _results(tally, people),
        _bids(tally, people),
        _head_to_head(tally, people[:8] if not person else people, everybody=bool(person)),
        _made_by(counts, "cards", "Bids made, by cards dealt", "Cards"),
        _made_by(counts, "bid", "Bids made, by size of bid", "Bid"),
        _records(tally, person),
        *_points(tally, people),
    ]
    return [table for table in found if table.rows]


def summary(tally: Tally) -> list[dict[str, object]]:
    """Each player's figures for `stats.json`."""
    kinds = ("games", "wins", "hands", "made", "finished", "over", "under")
    return [
        {"name": tally.names[person]}
        | {kind: tally.counts[person].get(kind, 0) for kind in kinds}
        | {"average_place": _average_place(tally.counts[person])}
        | {"rating": rating.shown(tally.ratings[person]) if person in tally.ratings else None}
        for person in _by_games(tally)
    ]


def _by_games(tally: Tally) -> list[str]:
    return sorted(tally.counts, key=lambda person: (-tally.counts[person]["games"], person))


def _share(counts: Counts, part: str, whole: str) -> Share:
    return Share(counts.get(part, 0), counts.get(whole, 0))


def _average_place(counts: Counts) -> float | None:
    return round(counts["places"] / counts["finished"], 2) if "finished" in counts else None


def _ratings(tally: Tally, people: list[str]) -> Table:
    rated = [
        (tally.ratings[p], tally.names[p]) for p in rating.ranked(tally.ratings) if p in people
    ]
    rows: list[tuple[Cell, ...]] = [
        (Person(name, rating.is_newcomer(one)), rating.shown(one), one["games"])
        for one, name in rated
    ]
    note = (
        f"Everybody starts at {rating.START}, and after each finished game gains from those they "
        "beat and loses to those who beat them, most of all when that was a surprise. Only places "
        f"count, and a player is marked as new until they have {rating.NEWCOMER_GAMES} games."
    )
    return Table("rating", "Rating", ("Player", "Rating", "Games"), rows, note)


def _results(tally: Tally, people: list[str]) -> Table:
    def best_first(person: str) -> tuple[int, float]:
        counts = tally.counts[person]
        return -counts.get("wins", 0), _average_place(counts) or math.inf

    rows: list[tuple[Cell, ...]] = [
        (
            Person(tally.names[p]),
            (c := tally.counts[p])["games"],
            _share(c, "wins", "finished"),
            _average_place(c),
        )
        for p in sorted(people, key=best_first)
    ]
    note = "Wins and places are from finished games. A shared first place is a win for each."
    columns = ("Player", "Games", "Wins", "Average place")
    return Table("results", "Results", columns, rows, note, decimals=2)


def _bids(tally: Tally, people: list[str]) -> Table:
    kinds = [
        ("made", "hands"),
        ("under", "hands"),
        ("over", "hands"),
        ("made dealer", "hands dealer"),
    ]
    rows: list[tuple[Cell, ...]] = [
        (Person(tally.names[p]), *(_share(tally.counts[p], *kind) for kind in kinds))
        for p in people
    ]
    columns = ("Player", "Made", "Bid too high", "Bid too low", "Made as dealer")
    return Table("bids", "Bids", columns, rows)


def _head_to_head(tally: Tally, people: list[str], everybody: bool) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for index, person in enumerate(people):
        for rival in _by_games(tally) if everybody else people[index + 1 :]:
            if record := tally.meetings.get(person, {}).get(rival):
                pair = (Person(tally.names[person]), Person(tally.names[rival]))
                rows.append((*pair, *record))
    note = "" if everybody else "Among the eight who play most. A player's own page has all rivals."
    columns = ("Player", "Against", "Ahead", "Level", "Behind")
    return Table(
        "head-to-head", "Head to head", columns, rows, note if len(tally.counts) > 8 else ""
    )


def _made_by(counts: Counts, what: str, title: str, heading: str) -> Table:
    sizes = sorted(int(kind.split()[-1]) for kind in counts if kind.startswith(f"hands {what} "))
    rows: list[tuple[Cell, ...]] = [
        (n, _share(counts, f"made {what} {n}", f"hands {what} {n}")) for n in sizes
    ]
    return Table(f"by-{what}", title, (heading, "Made"), rows)


def _usual_groups(tally: Tally, person: str) -> list[str]:
    played = [key for key in tally.points if f"hand {key}" in tally.feats.get(person, {})]
    return sorted(played, key=lambda key: -tally.points[key]["games"])[:MOST_GROUPS]


def _records(tally: Tally, person: str) -> Table:
    titles = {"streak": "Most bids made in a row"} | {
        f"{kind} {key}": f"{title} ({tally.points[key]['title']})"
        for key in _usual_groups(tally, person)
        for kind, title in _FEATS.items()
    }
    feats = tally.feats.get(person, {})
    rows: list[tuple[Cell, ...]] = [
        (
            title,
            Person(tally.names[likeness(feat["name"])]),
            feat["value"],
            GameLink(feat["address"], date.fromisoformat(feat["day"])),
        )
        for kind, title in titles.items()
        if (feat := feats.get(kind))
    ]
    return Table("records", "Records", ("Record", "Player", "Figure", "Game"), rows)


def _points(tally: Tally, people: list[str]) -> list[Table]:
    found = []
    for key in _usual_groups(tally, people[0] if len(people) == 1 else ""):
        group = tally.points[key]
        totals = [
            (p, group["totals"][p][0], group["totals"][p][1])
            for p in people
            if p in group["totals"]
        ]
        totals.sort(key=lambda row: -row[2] / row[1])
        rows: list[tuple[Cell, ...]] = [
            (Person(tally.names[p]), games, round(total / games, 1)) for p, games, total in totals
        ]
        note = "From games with exactly these rules, played to their end by all who began them."
        found.append(
            Table(
                f"points-{key}",
                f"Points: {group['title']}",
                ("Player", "Games", "Average total"),
                rows,
                note,
            )
        )
    return found
