"""The one way that the core says no."""

from collections.abc import Collection

from scorekeeper.language.formats import listed, quoted


class Refusal(Exception):
    """Something that can't be done. Its message is shown to the table as it stands."""


def check_between(number: int, low: int, high: int, what: str) -> None:
    if not low <= number <= high:
        bounds = [f"{n:,}" if abs(n) >= 10_000 else str(n) for n in (low, high, number)]
        raise Refusal("{} must be from {} to {}, not {}.".format(what, *bounds))


def check_one_of(word: str, known: Collection[str], what: str) -> None:
    if word not in known:
        raise Refusal(f"{what} can't be {quoted(word)}. Choose {listed(known, 'or')}.")
