"""A game replayed into points, totals, whose turn it is and who won."""

from dataclasses import dataclass, field
from enum import Enum, auto

from scorekeeper.game.entries import Fact
from scorekeeper.game.game import Game
from scorekeeper.game.hand import Hand
from scorekeeper.game.record import Record
from scorekeeper.game.turn import Turn, next_turn
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.schedule import MOST_HANDS
from scorekeeper.rules.winning import bounce, places


class Ending(Enum):
    PLAYED_OUT = auto()
    ON_TARGET = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class Row:
    """One hand on the sheet. It has points and totals once it has been played and counts."""

    hand: Hand
    points: tuple[int, ...] | None = None
    totals: tuple[int, ...] | None = None
    bounced: frozenset[int] = frozenset()
    counts: bool = True


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    first_dealer: int
    rules: HouseRules
    rows: tuple[Row, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]
    turn: Turn | None
    ending: Ending | None
    stopped: bool
    latest: Fact | None = field(compare=False)
    """What Undo would take back."""

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def scored(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.totals is not None)

    @property
    def length(self) -> int | None:
        """How many hands the game has. A race has no set length."""
        return None if self.rules.target else len(self.rules.schedule)

    @property
    def ranking(self) -> tuple[int, ...]:
        return tuple(sorted(range(len(self.names)), key=self.places.__getitem__))

    @property
    def leaders(self) -> tuple[int, ...]:
        """Nobody leads before a hand has been scored."""
        return tuple(p for p, place in enumerate(self.places) if place == 1) if self.scored else ()

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.finished else ()

    def bids_made(self, player: int) -> int:
        return sum(bool(row.hand.made(player)) for row in self.scored)


def replay(game: Game) -> Sheet:
    return tally(Record(game))


def tally(record: Record) -> Sheet:
    rules, rows = record.rules, list[Row]()
    totals = (0,) * len(record.names)
    ending: Ending | None = None
    for hand in record.hands[:-1]:
        row = Row(hand, counts=False) if ending else _score(hand, totals, rules)
        rows.append(row)
        if row.totals is not None:
            totals = row.totals
            ending = _ending(hand.number, totals, rules)
    if record.stopped and not ending:
        ending = Ending.STOPPED
    if not ending or record.open_hand.is_begun:
        rows.append(Row(record.open_hand, counts=not ending))
    return Sheet(
        names=record.names,
        first_dealer=record.hands[0].dealer,
        rules=rules,
        rows=tuple(rows),
        totals=totals,
        places=places(totals),
        turn=None if ending else next_turn(record.open_hand, rules),
        ending=ending,
        stopped=record.stopped,
        latest=record.facts[-1] if record.facts else None,
    )


def _score(hand: Hand, before: tuple[int, ...], rules: HouseRules) -> Row:
    players = range(len(before))
    score = rules.full_scoring.points
    points = tuple(score(hand.bids[p], hand.tricks[p], hand.cards) for p in players)
    totals = tuple(bounce(before[p] + points[p], rules.target) for p in players)
    bounced = frozenset(p for p in players if totals[p] != before[p] + points[p])
    return Row(hand, points, totals, bounced)


def _ending(hands_played: int, totals: tuple[int, ...], rules: HouseRules) -> Ending | None:
    if rules.target in totals:
        return Ending.ON_TARGET
    last_hand = MOST_HANDS if rules.target else len(rules.schedule)
    return Ending.PLAYED_OUT if hands_played >= last_hand else None
