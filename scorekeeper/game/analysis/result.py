"""What lists and statistics need of a game, small enough to keep beside its entries."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from scorekeeper.game.analysis import story
from scorekeeper.game.entries import Bid, Entry, HiddenBid, Tricks, Trump
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import count
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import name_of
from scorekeeper.wording import commentary


@dataclass(frozen=True)
class Showing:
    """How one player did."""

    name: str
    place: int | None
    """Only in a finished game, and not for a player who had left."""
    total: int | None
    """Only if it can be compared: they played every hand of a game that was played out."""
    best_hand: int | None
    longest_streak: int
    comeback: int
    counts: dict[str, int]
    """Hands, and those of them made: "hands" and "made", also as "made cards 3", "made bid 0"
    and "made dealer". The misses are "over" and "under".
    """


@dataclass(frozen=True)
class Result:
    headline: str
    progress: str
    finished: bool
    rules_key: str
    """The same for a preset at any size of table."""
    rules_title: str
    points_key: str
    """The same only where points mean the same: equal rules, hands and number of players."""
    showings: list[Showing]

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Result":
        showings: dict[str, Any] = {"showings": [Showing(**one) for one in plain["showings"]]}
        return cls(**plain | showings)


def changes_result(entry: Entry, after: Sheet) -> bool:
    """Most taps don't: a hand counts only once it is complete."""
    if isinstance(entry, Tricks):
        return entry.hand < after.record.open_hand.number
    return not isinstance(entry, Bid | HiddenBid | Trump)


def result_of(sheet: Sheet) -> Result:
    players = len(sheet.record.game.names)
    rules_key, rules_title = _known_as(
        replace(sheet.record.game.rules, **sheet.rules.customs()), players
    )
    return Result(
        commentary.headline(sheet),
        commentary.progress(sheet),
        sheet.finished,
        rules_key,
        rules_title,
        _digest(sheet.rules, players),
        _showings(sheet),
    )


def _showings(sheet: Sheet) -> list[Showing]:
    rows, back = sheet.scored, story.biggest_comeback(sheet)
    as_planned = tuple(row.hand.cards for row in rows) == sheet.rules.schedule
    is_steady = all(
        len(row.points) == len(sheet.record.game.names) == len(sheet.names) for row in rows
    )
    is_comparable = sheet.finished and as_planned and is_steady and not sheet.rules.target
    showings = []
    for player in sheet.seats:
        points = [row.points[player] for row in rows if player in row.points]
        bids = story.bidding(sheet, player)
        is_placed = sheet.finished and bool(rows) and player in sheet.contenders
        showings.append(
            Showing(
                sheet.names[player],
                place=sheet.places[player] if is_placed else None,
                total=sheet.totals[player] if is_comparable else None,
                best_hand=max(points, default=None),
                longest_streak=bids.longest_streak,
                comeback=back.deficit if back and back.player == player else 0,
                counts={"over": bids.over, "under": bids.under} | _counts(sheet, player),
            )
        )
    return showings


def _counts(sheet: Sheet, player: int) -> Counter[str]:
    counts = Counter[str]()
    for hand in (row.hand for row in sheet.scored if player in row.points):
        kinds = [
            "",
            f" cards {hand.cards}",
            f" bid {hand.bids[player]}",
            *[" dealer"] * (player == hand.dealer),
        ]
        counts.update(f"hands{kind}" for kind in kinds)
        counts.update(f"made{kind}" for kind in kinds if hand.made(player))
    return counts


@lru_cache(maxsize=256)
def _known_as(rules: HouseRules, players: int) -> tuple[str, str]:
    for key, preset in PRESETS.items():
        if preset.agreement.settle(players) == rules:
            return key, str(preset.title)
    scoring = (name_of(rules.scoring) or "own").replace("-", " ").capitalize()
    length = f"race to {rules.target}" if rules.target else count(len(rules.schedule), "hand")
    return _digest(rules), f"{scoring} scoring, {length}"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
