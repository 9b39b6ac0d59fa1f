"""The one way that the core says no."""

from collections.abc import Collection

from scorekeeper.language.formats import grouped, listed, quoted
from scorekeeper.language.messages import LazyText


class Refusal(Exception):
    """Something that can't be done. Its message is shown to the table as it stands."""


def check_between(number: int, low: int, high: int, refusal: LazyText) -> None:
    """The refusal can show {low}, {high} and {number}."""
    if not low <= number <= high:
        raise Refusal(refusal.format(low=_shown(low), high=_shown(high), number=_shown(number)))


def check_one_of(word: str, known: Collection[str], refusal: LazyText) -> None:
    """The refusal can show the {word} and the {choices}."""
    if word not in known:
        raise Refusal(refusal.format(word=quoted(word), choices=listed(known, "or")))


def _shown(number: int) -> str:
    # A year such as 1900 takes no separator.
    return grouped(number) if abs(number) >= 10_000 else str(number)
