"""What somebody says that each column is, where a sheet's headings aren't understood."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.files.sheets.cells import InputLine
from scorekeeper.files.sheets.layout.headings import Meaning
from scorekeeper.language.messages import lazy
from scorekeeper.rules.refusal import Refusal

CHOICES = {
    Meaning.BID: lazy("Bid"),
    Meaning.TRICKS: lazy("Tricks taken"),
    Meaning.PAIR: lazy("Bid and tricks, as in 2/3"),
    Meaning.MADE: lazy("Made: yes or no"),
    Meaning.MISSED: lazy("Missed: yes or no"),
    Meaning.POINTS: lazy("Points for the hand"),
    Meaning.TOTAL: lazy("Running total"),
    Meaning.BONUS: lazy("Bonus"),
    Meaning.PENALTY: lazy("Penalty"),
    Meaning.ADJUSTMENT: lazy("Adjustment"),
    Meaning.PLAYER: lazy("Player's name"),
    Meaning.HAND: lazy("Hand's number"),
    Meaning.CARDS: lazy("Cards"),
    Meaning.DEALER: lazy("Dealer"),
    Meaning.TRUMP: lazy("Trump"),
    Meaning.GAME: lazy("Game"),
    Meaning.DATE: lazy("Date"),
    Meaning.PLACE: lazy("Place"),
    Meaning.SEAT: lazy("Seat"),
}
"""What a column can be said to be, in the order in which to offer it."""


@dataclass(frozen=True)
class Role:
    meaning: Meaning
    player: str = ""
    """Whose column it is. Empty for the table's, and where a column has the players' names."""


@dataclass(frozen=True)
class Roles:
    columns: Mapping[int, Role]
    """By column, from 0. One that is left out is passed over."""
    first_row: int = 1
    """The number of the row at which the hands start."""
    tab: int = 1
    """The tab that was asked about. Others follow it if their headings aren't understood."""


class UnknownColumns(Refusal):
    """Asks what each column is. It is raised again, with the reason, if the answer won't do."""

    def __init__(self, message: str, rows: Sequence[InputLine], guess: Roles) -> None:
        super().__init__(message)
        self.rows = rows
        """The first rows, to show."""
        self.guess = guess
        """Our best guess, or else the answer that was given."""

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)
