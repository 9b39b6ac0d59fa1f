"""A draft: one game's cells, sorted by hand and player but not yet checked."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from scorekeeper.files.sheets.cells import Cell, InputLine, number_in
from scorekeeper.files.sheets.layout.columns import Columns
from scorekeeper.files.sheets.layout.headings import PAIR, SCORES, Meaning, flag_in, meaning_of
from scorekeeper.language.messages import _


@dataclass(slots=True)
class Said:
    """One player's cells in one hand."""

    bid: Cell
    tricks: Cell | None
    """None if the sheet has no such column."""
    scores: dict[Meaning, Cell]
    made: Cell | None = None
    """The cell, blank or not, in a column of yes and no. `outcome` reads it."""
    missed: Cell | None = None
    extras: dict[Meaning, Cell] = field(default_factory=dict)
    """The bonus, penalty and adjustment, where they are filled in."""

    @property
    def is_blank(self) -> bool:
        return self.bid.is_blank and (self.tricks is None or self.tricks.is_blank)

    @property
    def outcome(self) -> bool | None:
        """Whether the bid was made, if a cell says so."""
        if self.made and (made := flag_in(self.made.text)) is not None:
            return made
        if self.missed and (missed := flag_in(self.missed.text)) is not None:
            return not missed
        return None

    @property
    def numbers(self) -> tuple[int | None, int | None]:
        return number_in(self.bid.text), number_in(self.tricks.text) if self.tricks else None


@dataclass(slots=True)
class DraftHand:
    line: InputLine
    shared: dict[Meaning, Cell]
    """The cards, dealer and trump, where they are filled in."""
    said: dict[str, Said]


@dataclass
class Draft:
    names: list[str]
    hands: list[DraftHand] = field(default_factory=list)
    captions: list[InputLine] = field(default_factory=list)
    """The text above the hands, which may give a date."""
    totals: dict[str, Cell] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def first(self, meaning: Meaning) -> Cell | None:
        return next((hand.shared[meaning] for hand in self.hands if meaning in hand.shared), None)


def said_in(line: InputLine, columns: Columns) -> Said:
    bid, tricks = line.cell(columns[Meaning.BID]), line.cell(columns[Meaning.TRICKS])
    scores = {r: line.cell(columns[r]) for r in SCORES if r in columns and line.text(columns[r])}
    if bid.column != tricks.column:
        return Said(bid, tricks, scores)
    if not (pair := PAIR.fullmatch(bid.text)):
        return Said(bid, tricks._replace(text=""), scores)
    if pair[3]:
        scores.setdefault(Meaning.SCORE, bid._replace(text=pair[3]))
    return Said(bid._replace(text=pair[1]), tricks._replace(text=pair[2]), scores)


def shared_in(line: InputLine, columns: Columns) -> dict[Meaning, Cell]:
    return {meaning: line.cell(column) for meaning, column in columns.items() if line.text(column)}


@lru_cache(maxsize=1024)
def counted_in(text: str) -> int | None:
    """The number in 3, 3., #3, Round 3, 3rd or 3 cards, but not in #DIV/0!."""
    found = re.fullmatch(r"[^\d/-]{0,12}(\d{1,4})[^\d]{0,12}", text)
    number = number_in(text)
    return int(found[1]) if number is None and found else number


def are_cards(rounds: list[tuple[int | None, int]]) -> bool:
    """Whether the rounds' labels are their numbers of tricks, but for a few slips."""
    return sum(label == tricks for label, tricks in rounds) >= 0.75 * len(rounds)


def count_up(labels: list[int | None]) -> bool:
    """Whether the labels count 1, 2, 3, perhaps starting again for another game."""
    steps = pairwise([0, *(label or 0 for label in labels)])
    return all(now == last + 1 or (now == 1 and last > 2) for last, now in steps)


def is_word_for_totals(text: str) -> bool:
    # A lone S or P is a suit or somebody's initial.
    return len(text) > 2 and meaning_of(text) in SCORES


def is_the_final(text: str) -> bool:
    """Whether it says Final, which can mean the totals or be the name of a game."""
    return text.casefold().removeprefix("the ") == "final"


def passed_over(line: InputLine) -> str:
    return line.locate(_("This row isn't a hand, and was passed over."))
