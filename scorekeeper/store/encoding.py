"""Rules and entries as the JSON that the database holds."""

from dataclasses import asdict
from typing import Any, get_args

from scorekeeper.game.entries import Entry, Rescore
from scorekeeper.rules.house import Agreement, HouseRules
from scorekeeper.rules.schedule import Ladder
from scorekeeper.rules.scoring import Scoring, Terms
from scorekeeper.rules.streak import Streak

_KINDS: dict[str, type[Entry]] = {kind.__name__: kind for kind in get_args(Entry)}


def encode_entry(entry: Entry) -> dict[str, Any]:
    # Only this kind has dataclasses inside, and `asdict` is slow.
    details = asdict(entry) if isinstance(entry, Rescore) else vars(entry)
    return {"kind": type(entry).__name__, "details": details}


def decode_entry(kind: str, details: dict[str, Any]) -> Entry:
    return _KINDS[kind](**_decode(details))


def encode_rules(rules: HouseRules | Agreement) -> dict[str, Any]:
    """The scoring goes in by its terms, so that a game never depends on a name's meaning."""
    return asdict(rules)


def decode_rules(stored: dict[str, Any]) -> HouseRules:
    return HouseRules(**_decode(stored))


def decode_agreement(stored: dict[str, Any]) -> Agreement:
    return Agreement(**_decode(stored))


def _decode(stored: dict[str, Any]) -> dict[str, Any]:
    return {name: _value(name, value) for name, value in stored.items()}


def _value(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(value)
    if not isinstance(value, dict):
        return value
    if name == "scoring":
        return Scoring(**{case: Terms(**terms) for case, terms in value.items() if terms})
    return {"streak": Streak, "schedule": Ladder}[name](**value)
