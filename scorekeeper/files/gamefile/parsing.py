"""Text into a GameFile, with mistakes named by their place in the file."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scorekeeper.files.gamefile.schema import GameFile
from scorekeeper.files.gamefile.writing import FORMAT, VERSION
from scorekeeper.language.formats import quoted
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal

_EXPECTED = {
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list",
    "model_type": "an object",
    "dict_type": "an object",
}


def parse(text: str) -> GameFile:
    document = json_document(text)
    if not isinstance(document, dict):
        raise Refusal('This isn\'t a game file: it should be a JSON object with "players".')
    if document.get("format") not in (FORMAT, None):
        raise Refusal(f"This isn't a game file: its format is {shown(document['format'])}.")
    if document.get("version") not in (*range(1, VERSION + 1), None):
        raise Refusal(
            f"The file is of version {shown(document['version'])}, and this scorekeeper reads "
            f"up to version {VERSION}."
        )
    try:
        return GameFile.model_validate(document)
    except ValidationError as error:
        raise Refusal(explain(error.errors()[0])) from None


def shown(value: object) -> str:
    """A value from the file, fit to stand in a message."""
    if isinstance(value, str):
        return quoted(value)
    text = json.dumps(value)
    return text if len(text) <= 120 else f"{text[:120]}…"


def json_document(text: str) -> object:
    if not text.strip():
        raise Refusal("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=whole_number)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"This isn't a game file in JSON. Line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}."
        ) from None
    except RecursionError:
        raise Refusal("This isn't a game file: it is nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {quoted(key)} stands twice in one object. Keep one of them.")
    return members


def explain(error: ErrorDetails) -> str:
    path = [step for step in error["loc"] if not str(step).startswith("<")]
    if error["type"] in ("missing", "extra_forbidden"):
        key = quoted(str(error["loc"][-1]))
        fault = f"{key} is missing" if error["type"] == "missing" else f"{key} is an unknown key"
        return f"{_place(path[:-1])}: {fault}."
    expected = _EXPECTED.get(error["type"], error["msg"].removeprefix("Input should be "))
    return f"{_place(path)}: expected {expected}, but found {shown(error['input'])}."


def _place(path: list[int | str]) -> str:
    match path:
        case ["hands", int(index), *rest]:
            steps = [f"Hand {index + 1}"]
        case ["entries", int(index), *rest]:
            steps = [f"Entry {index + 1}"]
        case [str(key), *rest]:
            steps = [f'In "{key}"']
        case _:
            return "In the file"
    return ", ".join(steps + [f"item {s + 1}" if isinstance(s, int) else s for s in rest])
