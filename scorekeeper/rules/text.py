"""Words that somebody typed: a name, a reason, a place."""

import unicodedata

from scorekeeper.language.formats import quoted
from scorekeeper.rules.refusal import Refusal

# These would turn round the text that follows.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# No XML file can hold these, and a workbook is one.
_NOT_CHARACTERS = "\ufffe\uffff"


def tidy_text(typed: str, longest: int, what: str) -> str:
    """One line, without stray spaces."""
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(text) > longest:
        raise Refusal(f"{what} has at most {longest} characters: shorten {quoted(text)}.")
    if any(_is_control(letter) for letter in text):
        raise Refusal(f"{quoted(text)} holds a character that can't be printed.")
    return text


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs")
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        or letter in _NOT_CHARACTERS
    )
