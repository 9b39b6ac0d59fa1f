"""The day of an old game. 01/02/2024 is never guessed at."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.language.formats import quoted
from scorekeeper.rules.refusal import Refusal

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)|^(\d{4})(\d\d)(\d\d)$")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_IN_WORDS = [
    re.compile(rf"{first}[ -]{second},?[ -](?P<year>\d{{4}}|\d\d)(?!\d)", re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]
_SPREADSHEETS_DAY_ZERO = date(1899, 12, 30)
# Of two-digit years, this one and those above it are in the 1900s.
_PIVOT = 50


class EitherWay(Refusal):
    """The day and the month could be either way round."""


def without_time(text: str) -> str:
    return re.sub(r"[ T]\d\d?:\d\d.*", "", text[:80])


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What a file's dates show, if one of them has a number that can't be a month."""
    found = (date for text in texts if len(text) > 5 and (date := _YEAR_LAST.search(text[:200])))
    shown = {int(one[1]) > 12 for one in found if max(int(one[1]), int(one[3])) > 12}
    return shown.pop() if len(shown) == 1 else None


def day_in(text: str, day_first: bool | None) -> date | None:
    text = text[:200]
    if found := _YEAR_FIRST.search(text):
        return _day(*map(int, filter(None, found.groups())))
    if found := _YEAR_LAST.search(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if max(first, second) > 12 or (found[2] == "." and day_first is None):
            day_first = second <= 12
        if day_first is None and first != second:
            raise EitherWay(f"{quoted(found[0])} could have the day or the month first")
        return _day(year, second, first) if day_first else _day(year, first, second)
    for pattern in _IN_WORDS:
        if found := pattern.search(text):
            month = _MONTHS.index(found["month"].casefold()) + 1
            return _day(int(found["year"]), month, int(found["day"]))
    if serial := re.fullmatch(r"([2-6]\d{4})([.,]\d+)?", text):
        return _SPREADSHEETS_DAY_ZERO + timedelta(int(serial[1]))
    return None


def _day(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 1900 if year >= _PIVOT else 2000
    with suppress(ValueError):
        return date(year, month, day) if FIRST_YEAR <= year <= LAST_YEAR else None
    return None
