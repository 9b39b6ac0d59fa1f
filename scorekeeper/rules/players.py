"""Who may sit at a table."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.text import tidy_text

FEWEST_PLAYERS = 2
MOST_PLAYERS = 12
LONGEST_NAME = 40


@lru_cache(maxsize=256)  # A spreadsheet names the same few in thousands of games.
def tidy_name(typed: str) -> str:
    """A name as it goes on the sheet."""
    name = tidy_text(
        typed, LONGEST_NAME, lazy("A name has at most {most} characters: shorten {text}.")
    )
    if not likeness(name):
        raise Refusal(_("A name can't be empty."))
    return name


def likeness(name: str) -> str:
    """What two spellings of one name share: case and invisible marks don't count."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Cf").strip()


def tidy_names(typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(tidy_name(name) for name in typed)
    seen: set[str] = set()
    for name in names:
        if likeness(name) in seen:
            raise Refusal(
                _("Two players are called {name}. Add an initial to tell them apart.", name=name)
            )
        seen.add(likeness(name))
    return names


def check_table_size(players: int) -> None:
    if players < FEWEST_PLAYERS:
        raise Refusal(_("A game needs at least two players."))
    if players > MOST_PLAYERS:
        raise Refusal(
            _(
                "A table seats at most {most} players, not {players}.",
                most=MOST_PLAYERS,
                players=players,
            )
        )
