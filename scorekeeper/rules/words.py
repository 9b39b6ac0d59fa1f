"""Numbers and lists as they are said at a table."""

from collections.abc import Iterable

LONGEST_QUOTE = 40


def count(number: int, thing: str) -> str:
    """1 card, 2 cards."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(things: Iterable[object], joiner: str = "and") -> str:
    """Ann, Ben and Cat."""
    *others, last = [str(thing) for thing in things] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def ordinal(number: int) -> str:
    """1st, 2nd, 11th."""
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def figure(points: int) -> str:
    """A score with a true minus sign, which is harder to overlook than a hyphen."""
    return str(points).replace("-", "−")


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else figure(points)


def quoted(text: str) -> str:
    """What somebody typed, short and printable enough to stand in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST_QUOTE])
    return f"“{shown}…”" if len(text) > LONGEST_QUOTE else f"“{shown}”"
