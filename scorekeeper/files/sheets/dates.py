"""Finds the date of a game in a cell or a title. 01/02/2024 is never guessed at."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from difflib import get_close_matches
from functools import lru_cache

from babel.dates import get_month_names
from dateutil.parser import parse, parserinfo

from scorekeeper.files.sheets.layout.headings import ENGLISH, WORDS
from scorekeeper.game.details import FIRST_YEAR, LAST_YEAR
from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal

# These only find the date in a title such as "Game 3, 25 Dec 2024", whose other numbers would
# mislead the parser.
_YEAR_FIRST = re.compile(r"(?<!\d)\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)|^\d{8}$")
_UP_TO_31 = r"[0-2]?\d|3[01]"
_YEAR_LAST = re.compile(rf"(?<![\d/.-])({_UP_TO_31})([-/.]) ?({_UP_TO_31})\2 ?(\d{{4}}|\d\d)(?!\d)")
_MONTH = r"(?<![^\W\d])(?P<month>[^\W\d_]{3,12})\.?"
_DAY = rf"(?<!\d)(?P<day>{_UP_TO_31})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d(?!:\d))(?!\d)"
_IN_WORDS = (
    re.compile(rf"{_DAY}(?:er)?[ -](?:de )?{_MONTH},?[ -](?:de )?{_YEAR}", re.IGNORECASE),
    re.compile(rf"{_MONTH}[ -]{_DAY},?[ -]{_YEAR}", re.IGNORECASE),
    re.compile(rf"(?P<year>\d{{4}})\. ?{_MONTH} {_DAY}(?!\d)"),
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
    has_figures = any(pattern.search(title[:200]) for pattern in (_A_YEAR, _YEAR_LAST))
    return has_figures or _in_words(title[:200]) is not None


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
    if day := _in_words(text):
        return day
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


def _in_words(text: str) -> date | None:
    for found in (found for pattern in _IN_WORDS for found in pattern.finditer(text)):
        if month := _month_called(found["month"].lower()):
            return _parsed(f"{found['day']} {month} {found['year']}", day_first=True)
    return None


@lru_cache(maxsize=256)
def _month_called(word: str) -> str | None:
    """Mar for March, marzo or maart, but not for Marathon. Set is no September, but Sept is."""
    short = get_month_names("abbreviated", locale=ENGLISH)
    for language in WORDS:
        for number, written in get_month_names(locale=language).items():
            name = written.lower()
            is_near = name.startswith(word) or get_close_matches(word, [name], 1, 0.8)
            if word == name or (word[:3] == short[number].lower() and is_near):
                return str(short[number])
    return None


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
