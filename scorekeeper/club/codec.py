"""A tournament as plain values, spelled out, for the database and for backups."""

from typing import Any

from scorekeeper.club.standings import Counting
from scorekeeper.club.tournament import Round, Tournament
from scorekeeper.game.codec import decode_agreement, encode_rules


def encode_tournament(tournament: Tournament) -> dict[str, Any]:
    by_place = tournament.counting.by_place
    return {
        "name": tournament.name,
        "players": list(tournament.names),
        "agreement": encode_rules(tournament.agreement),
        "planned_rounds": tournament.planned_rounds,
        "most_at_a_table": tournament.most_at_a_table,
        "counting": tournament.counting.kind,
        "points_by_place": [list(by_place[size]) for size in sorted(by_place)],
        "dropped": sorted(tournament.dropped),
        "rounds": [
            {"tables": [list(table) for table in one.tables], "is_final": one.is_final}
            for one in tournament.rounds
        ],
    }


def decode_tournament(stored: dict[str, Any]) -> Tournament:
    """Trusts its input. What comes from a file is checked first."""
    by_place = {len(points): tuple(points) for points in stored["points_by_place"]}
    rounds = [Round(tuple(map(tuple, one["tables"])), one["is_final"]) for one in stored["rounds"]]
    return Tournament(
        name=stored["name"],
        names=tuple(stored["players"]),
        agreement=decode_agreement(stored["agreement"]),
        planned_rounds=stored["planned_rounds"],
        most_at_a_table=stored["most_at_a_table"],
        counting=Counting(stored["counting"], by_place),
        dropped=frozenset(stored["dropped"]),
        rounds=tuple(rounds),
    )
