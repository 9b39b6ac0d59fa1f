"""A tournament: its players, its rules, and who sat where in each round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import ceil

from scorekeeper.club.standings import Counting, Finish, Standing, finish_of, standings
from scorekeeper.game.analysis.result import Result
from scorekeeper.game.game import Game, start
from scorekeeper.language.messages import _
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import FEWEST_PLAYERS, likeness
from scorekeeper.rules.refusal import Refusal

MOST_ENTRANTS = 200
MOST_ROUNDS = 20
_GUEST = -1

Table = tuple[int, ...]
"""Its players, clockwise, by their places in the list of names. The last one deals first."""
Spot = tuple[int, int]
"""A round's number and a table's, both from 1."""


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    is_final: bool = False


@dataclass(frozen=True)
class Tournament:
    name: str
    names: tuple[str, ...]
    """Everybody who has entered. A name is only ever added at the end."""
    agreement: Agreement
    planned_rounds: int
    """Without a final."""
    most_at_a_table: int
    counting: Counting = field(default_factory=Counting)
    dropped: frozenset[int] = frozenset()
    """Who is left out of the next draw. Their games still count."""
    rounds: tuple[Round, ...] = ()

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.names)) if player not in self.dropped]

    @property
    def tables(self) -> dict[Spot, Table]:
        return {
            (round_number, number): table
            for round_number, drawn in enumerate(self.rounds, start=1)
            for number, table in enumerate(drawn.tables, start=1)
        }

    @property
    def has_final(self) -> bool:
        return any(one.is_final for one in self.rounds)

    @property
    def is_all_drawn(self) -> bool:
        """Whether no planned round is left. A final may still be added."""
        return len(self.rounds) >= self.planned_rounds or self.has_final

    def rules_up_to(self, largest: int) -> Agreement:
        """With the hands that fit a table of this size, for all tables to play."""
        settled = self.agreement.settle(largest)
        # Where the largest table takes a second deck, the others need one for its hands too.
        deck = self.agreement.deck or settled.deck
        return replace(self.agreement, schedule=settled.schedule, deck=deck)

    def game_at(self, spot: Spot) -> Game:
        """Its hands are those of the earlier rounds, unless a table has since grown."""
        largest = max(len(table) for one in self.rounds[: spot[0]] for table in one.tables)
        names = [self.names[player] for player in self.tables[spot]]
        return replace(start(names, self.rules_up_to(largest)), agreement=self.agreement)

    def standings(self, results: Mapping[Spot, Result]) -> list[Standing[int]]:
        """From the games that are finished. `who` is a place in the list of names."""
        games = [
            self.finishes(spot, results[spot])
            for spot in self.tables
            if spot in results and results[spot].has_places
        ]
        final = self.final_finishes(results)
        return standings(games, self.counting, range(len(self.names)), final=final)

    def final_finishes(self, results: Mapping[Spot, Result]) -> list[Finish[int]]:
        """Empty until a final has given places."""
        spot = (len(self.rounds), 1)
        is_played = spot in results and self.rounds[-1].is_final and results[spot].has_places
        return self.finishes(spot, results[spot]) if is_played else []

    def leaders(self, rows: Sequence[Standing[int]]) -> list[str]:
        """Who is first in these standings. Nobody is, before a game is finished."""
        return [self.names[row.who] for row in rows if row.place == 1 and row.played]

    def finishes(self, spot: Spot, result: Result) -> list[Finish[int]]:
        """A latecomer scores only if they have entered and had no seat in that round."""
        drawn = self.rounds[spot[0] - 1]
        table, seated = drawn.tables[spot[1] - 1], set(chain(*drawn.tables))
        entrants = {likeness(name): n for n, name in enumerate(self.names) if n not in seated}
        finishes = []
        for one in result.players:
            is_drawn = one.number < len(table)
            who = table[one.number] if is_drawn else entrants.get(likeness(one.name), _GUEST)
            finishes.append(finish_of(who, one, result))
        return finishes


def table_sizes(players: int, most: int) -> Sequence[int]:
    """As few tables as will do, which differ by one at most. The larger come first."""
    tables = ceil(players / most)
    if players < FEWEST_PLAYERS * max(tables, 1):
        raise Refusal(_("Somebody would sit alone. Every table needs at least two players."))
    smaller, larger_ones = divmod(players, tables)
    return [smaller + 1] * larger_ones + [smaller] * (tables - larger_ones)
