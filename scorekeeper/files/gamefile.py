"""Writing the game file that docs/files.md describes."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from scorekeeper.game.sheet import Row, Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.scoring import Scoring, name_of

FORMAT = "oh-hell-game"
VERSION = 1


def game_file(sheet: Sheet) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": list(sheet.names),
        "first_dealer": sheet.first_dealer,
        "rules": _rules(sheet.rules),
        "hands": [written_hand(sheet, row) for row in sheet.rows if row.hand.is_begun],
        "ended_early": sheet.stopped,
        "totals": list(sheet.totals),
        "finished": sheet.finished,
        "winners": list(sheet.winners),
        "next": _next(sheet.turn) if sheet.turn else None,
    }


def game_file_text(sheet: Sheet) -> str:
    """One line to a hand, so that the file reads like a sheet and is easy to mend."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {line(item)}" for item in value) + "\n  ]"
        return line(value)

    members = (f"  {line(key)}: {block(value)}" for key, value in game_file(sheet).items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def written_hand(sheet: Sheet, row: Row) -> dict[str, Any]:
    def by_player(said: Mapping[int, int]) -> list[int | None]:
        return [said.get(player) for player in range(len(sheet.names))]

    hand = row.hand
    written: dict[str, Any] = {
        "cards": hand.cards,
        "dealer": hand.dealer,
        "trump": hand.trump,
        "bids": by_player(hand.bids),
        "tricks": by_player(hand.tricks),
    }
    if row.points is not None and row.totals is not None:
        written |= {"points": list(row.points), "totals": list(row.totals)}
    if not row.counts:
        written["counted"] = False
    return written


def _rules(rules: HouseRules) -> dict[str, Any]:
    first = {"deck": rules.deck, "schedule": list(rules.schedule)}
    return first | asdict(rules) | first | {"scoring": _scoring(rules.scoring)}


def _scoring(scoring: Scoring) -> str | dict[str, dict[str, int]]:
    return name_of(scoring) or {
        case: {term: factor for term, factor in terms.items() if factor}
        for case, terms in asdict(scoring).items()
        if terms is not None
    }


def _next(turn: Turn) -> dict[str, Any]:
    return {
        "hand": turn.hand.number,
        "cards": turn.hand.cards,
        "dealer": turn.hand.dealer,
        "phase": turn.phase,
        "seat": turn.player,
        "forbidden_bid": turn.forbidden_bid,
    }
