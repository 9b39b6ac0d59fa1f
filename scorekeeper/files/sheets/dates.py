"""Finds the date of a game in a cell or a title. 01/02/2024 is never guessed at."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from dateutil.parser import parse, parserinfo

from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal

# These only find the date in a title such as "Game 3, 25 Dec 2024", whose other numbers would
# mislead the parser.
_YEAR_FIRST = re.compile(r"(?<!\d)\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)|^\d{8}$")
_UP_TO_31 = r"[0-2]?\d|3[01]"
_YEAR_LAST = re.compile(rf"(?<![\d/.-])({_UP_TO_31})([-/.]) ?({_UP_TO_31})\2 ?(\d{{4}}|\d\d)(?!\d)")
_MONTH = r"(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = rf"(?<!\d)(?P<day>{_UP_TO_31})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d(?!:\d))(?!\d)"
_IN_WORDS = (
    re.compile(rf"{_DAY}[ -]{_MONTH},?[ -]{_YEAR}", re.IGNORECASE),
    re.compile(rf"{_MONTH}[ -]{_DAY},?[ -]{_YEAR}", re.IGNORECASE),
)
_A_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")
_SPREADSHEETS_DAY_ZERO = date(1899, 12, 30)


class AmbiguousDate(Refusal):
    """The day and the month could be either way round."""


class WrongDay(Refusal):
    """What was typed as the date of the file's nth game isn't one."""

    def __init__(self, message: str, game: int) -> None:
        super().__init__(message)
        self.game = game


class _PastYears(parserinfo):
    """Reads the year 65 as 1965. dateutil's own choice moves with today's date."""

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        if year >= 100:
            return year
        return year + (1900 if year >= 50 else 2000)


def tells_of_a_time(title: str) -> bool:
    """Whether a title has a date in it, or at least a year, as “Christmas 2021” has."""
    return any(pattern.search(title[:200]) for pattern in (_A_YEAR, _YEAR_LAST, *_IN_WORDS))


def without_time(text: str) -> str:
    return re.sub(r"[ T]\d\d?:\d\d.*", "", text[:80])


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """The order that a file's dates agree on, from those with a number that can't be a month."""
    orders = set()
    for text in texts:
        if len(text) > 5 and (found := _YEAR_LAST.search(text[:200])):
            first, second = int(found[1]), int(found[3])
            if max(first, second) > 12:
                orders.add(first > 12)
    return orders.pop() if len(orders) == 1 else None


def day_in(text: str, day_first: bool | None) -> date | None:
    """The date in a text. Raises AmbiguousDate if the order matters and isn't known."""
    text = text[:200]
    if found := _YEAR_FIRST.search(text):
        return _parsed(found[0])
    if found := _YEAR_LAST.search(text):
        return _in_either_order(found, day_first)
    for pattern in _IN_WORDS:
        if found := pattern.search(text):
            return _parsed("-".join(found.group("day", "month", "year")), day_first=True)
    if serial := re.fullmatch(r"([2-6]\d{4})([.,]\d+)?", text):
        return _SPREADSHEETS_DAY_ZERO + timedelta(int(serial[1]))
    return None


def typed_day(text: str, game: int, day_first: bool | None) -> date | None:
    """None for an empty text. A browser with no date picker sends whatever was typed."""
    day = None
    with suppress(AmbiguousDate):
        day = None if text.isdigit() and len(text) < 8 else day_in(text, day_first)
    if text and not day:
        raise WrongDay(_("{text} isn't a day such as 2024-12-25.", text=quoted(text)), game)
    return day


def _in_either_order(found: re.Match[str], day_first: bool | None) -> date | None:
    written = found[0].replace(" ", "")
    if day_first is not None:
        return _parsed(written, day_first)
    with_day_first = _parsed(written, day_first=True)
    # Whoever writes dates with full stops puts the day first.
    if "." in written or with_day_first == _parsed(written, day_first=False):
        return with_day_first
    raise AmbiguousDate(
        _(
            "{date} could have the day or the month first, so the date is left out.",
            date=quoted(found[0]),
        )
    )


def _parsed(text: str, day_first: bool = False) -> date | None:
    try:
        day = parse(text, _PastYears(dayfirst=day_first)).date()
    except ValueError:
        return None
    return day if FIRST_YEAR <= day.year <= LAST_YEAR else None
