"""Rules and entries as the JSON that the database holds."""

from dataclasses import asdict
from typing import Any, get_args

from scorekeeper.game.entries import Entry
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.scoring import Scoring, Terms

_KINDS: dict[str, type[Entry]] = {kind.__name__: kind for kind in get_args(Entry)}


def encode_entry(entry: Entry) -> dict[str, Any]:
    return {"kind": type(entry).__name__, "details": asdict(entry)}


def decode_entry(kind: str, details: dict[str, Any]) -> Entry:
    return _KINDS[kind](**details)


def encode_rules(rules: HouseRules) -> dict[str, Any]:
    """The scoring goes in by its terms, so that a game never depends on a name's meaning."""
    return asdict(rules)


def decode_rules(stored: dict[str, Any]) -> HouseRules:
    cases = {case: Terms(**terms) for case, terms in stored["scoring"].items() if terms is not None}
    rebuilt: dict[str, Any] = {"scoring": Scoring(**cases), "schedule": tuple(stored["schedule"])}
    return HouseRules(**stored | rebuilt)
