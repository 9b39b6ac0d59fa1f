"""The entries of a version 2 game file, read one by one and checked as they go."""

import json
from dataclasses import fields, replace
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from scorekeeper.files.gamefile import kind_name
from scorekeeper.files.parsing import explain, shown
from scorekeeper.files.schema import PointsPart
from scorekeeper.game.checks import LONGEST_REASON, check
from scorekeeper.game.entries import Adjust, Entry, Fact, Join, Rename, Rescore, Undo
from scorekeeper.game.record import Record
from scorekeeper.rules.house import Customs
from scorekeeper.rules.players import tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.text import tidy_text
from scorekeeper.rules.words import quoted

KINDS: dict[str, type[Entry]] = {kind_name(kind): kind for kind in get_args(Entry)}


def write_entries(record: Record, entries: list[dict[str, Any]]) -> None:
    for number, written in enumerate(entries, start=1):
        try:
            entry = read_entry(written)
            if isinstance(entry, Undo):
                raise Refusal("A game file holds only the entries that stand, and no undo.")
            check(record, entry)
        except Refusal as refusal:
            raise Refusal(f"Entry {number}, in hand {record.open_hand.number}: {refusal}") from None
        record.write(entry)


def read_entry(written: dict[str, Any]) -> Entry:
    details = dict(written)
    name = details.pop("kind", None)
    if not isinstance(name, str) or name not in KINDS:
        raise Refusal(f"{shown(name)} isn't a kind of entry.")
    kind = KINDS[name]
    for key in details.keys() - {field.name for field in fields(kind)}:
        raise Refusal(f"{quoted(key)} is an unknown key.")
    try:
        if kind is Rescore:
            rules = Customs(**PointsPart.model_validate(details).stated())
            return Rescore(**{field.name: getattr(rules, field.name) for field in fields(kind)})
        entry = _adapter(name).validate_json(json.dumps(details), strict=True)
    except ValidationError as error:
        raise Refusal(explain(error.errors()[0])) from None
    return entry if isinstance(entry, Undo) else _tidy(entry)


@cache
def _adapter(name: str) -> TypeAdapter[Entry]:
    return TypeAdapter(KINDS[name])


def _tidy(fact: Fact) -> Fact:
    if isinstance(fact, Join | Rename):
        return replace(fact, name=tidy_name(fact.name))
    if isinstance(fact, Adjust):
        return replace(fact, reason=tidy_text(fact.reason, LONGEST_REASON, "A reason"))
    return fact
