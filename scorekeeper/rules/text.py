"""Tidying and checking a line of text that somebody typed."""

import unicodedata

from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import LazyText, _
from scorekeeper.rules.refusal import Refusal

# These would turn round the text that follows.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# No XML file can hold these, and a workbook is one.
_NOT_CHARACTERS = "\ufffe\uffff"


def tidy_text(typed: str, longest: int, too_long: LazyText) -> str:
    """One line, without stray spaces. The refusal of a long one can show {most} and {text}."""
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(text) > longest:
        raise Refusal(too_long.format(most=longest, text=quoted(text)))
    if any(_is_control(letter) for letter in text):
        raise Refusal(_("{text} holds a character that can't be printed.", text=quoted(text)))
    return text


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs")
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
        or letter in _NOT_CHARACTERS
    )
