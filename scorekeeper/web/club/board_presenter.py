"""What the room's board shows: each round's tables, the standings and the podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple, TypeVar

from scorekeeper.club.organising import has_rounds_to_come, still_playing
from scorekeeper.club.tournament import Spot
from scorekeeper.rules.players import likeness
from scorekeeper.store.club.tournaments import StoredTournament
from scorekeeper.wording.club import board as words

PLACES_ON_THE_PODIUM = 3
MOST_ON_A_STEP = 4
STANDINGS_ON_A_PAGE = 20

Thing = TypeVar("Thing")


class Grid(NamedTuple):
    """One way to lay tables out on a TV. static/club/tv.css has the size of its letters."""

    name: str
    columns: int
    lines: int

    def room_for(self, seats: int) -> int:
        """A table's heading and margins take two lines."""
        return self.columns * max(1, self.lines // (seats + 2))


GRIDS = (Grid("large", 2, 14), Grid("medium", 3, 19), Grid("small", 4, 24))


@dataclass(frozen=True)
class Seat:
    name: str
    total: int | None = None
    """None until a hand has been scored."""
    place: int | None = None
    is_first: bool = False
    deals_first: bool = False
    is_me: bool = False


@dataclass(frozen=True)
class ShownTable:
    number: int
    game: str | None
    """Its address, unless it was deleted."""
    progress: str
    is_playing: bool
    seats: list[Seat]
    """Clockwise while they play, and then by place."""


@dataclass(frozen=True)
class ShownRound:
    number: int
    title: str
    tables: list[ShownTable]

    @property
    def is_playing(self) -> bool:
        return any(table.is_playing for table in self.tables)

    @property
    def grid(self) -> Grid:
        """The largest letters at which all tables fit, or else the smallest."""
        fitting = (one for one in GRIDS if one.room_for(self._seats) >= len(self.tables))
        return next(fitting, GRIDS[-1])

    @property
    def pages(self) -> list[Sequence[ShownTable]]:
        return in_pages(self.tables, self.grid.room_for(self._seats))

    @property
    def _seats(self) -> int:
        return max(len(table.seats) for table in self.tables)


@dataclass(frozen=True)
class Entrant:
    number: int
    name: str
    place: int | None
    """None until some game has finished."""
    points: Fraction
    total: int
    table: int | None
    """In the latest round."""
    has_left: bool
    has_played: bool


@dataclass(frozen=True)
class Step:
    place: int
    entrants: Sequence[Entrant]
    others: int
    """How many more share the place than can be named."""


@dataclass(frozen=True)
class Board:
    state: str
    rounds: list[ShownRound]
    entrants: list[Entrant]
    """Best first."""
    is_over: bool
    """The organiser may yet add a final."""
    me: Entrant | None
    is_placed_by_final: bool

    @property
    def pages_of_standings(self) -> list[Sequence[Entrant]]:
        return in_pages(self.entrants, STANDINGS_ON_A_PAGE)

    @property
    def by_name(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda one: likeness(one.name))

    @property
    def podium(self) -> list[Step]:
        steps = []
        for place in range(1, PLACES_ON_THE_PODIUM + 1) if self.is_over else ():
            if level := [one for one in self.entrants if one.place == place and one.has_played]:
                steps.append(Step(place, level[:MOST_ON_A_STEP], len(level[MOST_ON_A_STEP:])))
        return steps

    @property
    def has_pages(self) -> bool:
        tables = self.rounds[-1].pages if self.rounds and not self.podium else []
        return len(tables) > 1 or len(self.pages_of_standings) > 1


def board_of(stored: StoredTournament, me: int | None = None) -> Board:
    tournament = stored.tournament
    rounds = [
        ShownRound(
            number,
            words.round_title(tournament, number),
            [_table(stored, (number, table), me) for table in range(1, len(drawn.tables) + 1)],
        )
        for number, drawn in enumerate(tournament.rounds, start=1)
    ]
    entrants, playing = _entrants(stored), still_playing(stored.results)
    is_over = not (playing or has_rounds_to_come(tournament))
    return Board(
        state=words.state(tournament, playing, is_over),
        rounds=rounds,
        entrants=entrants,
        is_over=is_over,
        me=next((one for one in entrants if one.number == me), None),
        is_placed_by_final=bool(tournament.final_finishes(stored.results)),
    )


def in_pages(things: Sequence[Thing], most: int) -> list[Sequence[Thing]]:
    """As few pages as will do, about equally full."""
    size = ceil(len(things) / ceil(len(things) / most))
    return [things[first : first + size] for first in range(0, len(things), size)]


def _entrants(stored: StoredTournament) -> list[Entrant]:
    tournament, standings = stored.tournament, stored.standings
    latest = tournament.rounds[-1].tables if tournament.rounds else ()
    tables = {player: number for number, table in enumerate(latest, start=1) for player in table}
    is_ranked = any(row.played for row in standings)
    return [
        Entrant(
            number=row.who,
            name=tournament.names[row.who],
            place=row.place if is_ranked else None,
            points=row.points,
            total=row.total,
            table=tables.get(row.who),
            has_left=row.who in tournament.dropped,
            has_played=bool(row.played),
        )
        for row in standings
    ]


def _table(stored: StoredTournament, spot: Spot, me: int | None) -> ShownTable:
    """From the stored result, which knows only the hands that have been scored."""
    tournament, game = stored.tournament, stored.games.get(spot)
    drawn = tournament.rounds[spot[0] - 1].tables[spot[1] - 1]
    if not game:
        seats = [Seat(tournament.names[player], is_me=player == me) for player in drawn]
        return ShownTable(spot[1], None, words.progress(None), False, seats)
    result = game.result
    has_scores = bool(result.lead.names)
    seats = [
        Seat(
            name=one.name,
            total=one.sum_of_points if has_scores else None,
            place=one.place,
            is_first=one.name in result.lead.names,
            deals_first=not (has_scores or result.finished) and one.number == len(drawn) - 1,
            is_me=one.number < len(drawn) and drawn[one.number] == me,
        )
        for one in result.players
    ]
    seats.sort(key=lambda seat: seat.place or len(result.players))
    return ShownTable(spot[1], game.address, words.progress(result), not result.finished, seats)
