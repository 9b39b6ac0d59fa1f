"""A season: the table that all of a period's games add up to, in tournaments or not."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.club.standings import Counting, Standing, finish_of, standings
from scorekeeper.game.analysis.result import Result
from scorekeeper.language.messages import _
from scorekeeper.rules.players import likeness
from scorekeeper.rules.refusal import Refusal


@dataclass(frozen=True)
class Season:
    games: int
    standings: list[Standing[str]]
    """`who` is a name, as it was last spelled."""


def season(results: Iterable[Result], counting: Counting, best: int | None = None) -> Season:
    """From the games that are finished, given oldest first. Those who tie are in order of name."""
    if best is not None and best < 1:
        raise Refusal(_("At least one game must count. Leave the number empty to count them all."))
    names: dict[str, str] = {}
    games = []
    for result in results:
        if not result.has_places:
            continue
        players = {likeness(one.name): one for one in result.players}
        names.update((who, one.name) for who, one in players.items())
        counting.check_has_list_for(len(players))
        games.append([finish_of(who, one, result) for who, one in players.items()])
    rows = standings(games, counting, sorted(names), best)
    return Season(len(games), [replace(row, who=names[row.who]) for row in rows])
