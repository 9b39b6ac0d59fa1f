"""When and where a game was played. None of it touches the score."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.rules.refusal import check_between
from scorekeeper.rules.text import tidy_text

LONGEST_PLACE = 80
LONGEST_NOTE = 500
FIRST_YEAR, LAST_YEAR = 1900, 2999


@dataclass(frozen=True)
class Details:
    day: date | None = None
    place: str = ""
    note: str = ""


def typed_details(day: date | None, place: str = "", note: str = "") -> Details:
    """The details as somebody typed them, tidied and checked."""
    if day:
        check_between(day.year, FIRST_YEAR, LAST_YEAR, "The year")
    return Details(
        day, tidy_text(place, LONGEST_PLACE, "A place"), tidy_text(note, LONGEST_NOTE, "A note")
    )
