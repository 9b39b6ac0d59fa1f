"""When and where a game was played. None of it touches the score."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.language.messages import lazy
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


def check_year(year: int) -> None:
    check_between(
        year, FIRST_YEAR, LAST_YEAR, lazy("The year must be from {low} to {high}, not {number}.")
    )


def typed_details(day: date | None, place: str = "", note: str = "") -> Details:
    """The details as somebody typed them, tidied and checked."""
    if day:
        check_year(day.year)
    return Details(
        day,
        tidy_text(
            place, LONGEST_PLACE, lazy("A place has at most {most} characters: shorten {text}.")
        ),
        tidy_text(
            note, LONGEST_NOTE, lazy("A note has at most {most} characters: shorten {text}.")
        ),
    )
