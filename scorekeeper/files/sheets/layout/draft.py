"""A game as an old sheet has it: cells sorted by hand and player, none of them checked yet."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from scorekeeper.files.sheets.cells import Cell, Line, number_in
from scorekeeper.files.sheets.layout.header import Columns
from scorekeeper.files.sheets.layout.headings import PAIR, SCORES, Role, role_of


@dataclass(slots=True)
class Said:
    """One player's cells in one hand."""

    bid: Cell
    tricks: Cell
    scores: dict[Role, Cell]

    @property
    def is_blank(self) -> bool:
        return self.bid.is_blank and self.tricks.is_blank

    @property
    def numbers(self) -> tuple[int | None, int | None]:
        return number_in(self.bid.text), number_in(self.tricks.text)


@dataclass(slots=True)
class DraftHand:
    line: Line
    shared: dict[Role, Cell]
    """The cards, dealer and trump, where they are filled in."""
    said: dict[str, Said]


@dataclass
class Draft:
    names: list[str]
    hands: list[DraftHand] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)
    """The text above the hands, which may give a date."""
    totals: dict[str, Cell] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def first(self, role: Role) -> Cell | None:
        return next((hand.shared[role] for hand in self.hands if role in hand.shared), None)


def said_in(line: Line, columns: Columns) -> Said:
    bid, tricks = line.cell(columns[Role.BID]), line.cell(columns[Role.TRICKS])
    scores = {r: line.cell(columns[r]) for r in SCORES if r in columns and line.text(columns[r])}
    if bid.column != tricks.column:
        return Said(bid, tricks, scores)
    if not (pair := PAIR.fullmatch(bid.text)):
        return Said(bid, tricks._replace(text=""), scores)
    if pair[3]:
        scores.setdefault(Role.SCORE, bid._replace(text=pair[3]))
    return Said(bid._replace(text=pair[1]), tricks._replace(text=pair[2]), scores)


def shared_in(line: Line, columns: Columns) -> dict[Role, Cell]:
    return {role: line.cell(column) for role, column in columns.items() if line.text(column)}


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
    """Whether they only go up by one, or start again at the end of a game."""
    steps = pairwise([0, *(label or 0 for label in labels)])
    return all(now == last + 1 or (now == 1 and last > 2) for last, now in steps)


def is_word_for_totals(text: str) -> bool:
    # A lone S or P is a suit or somebody's initial.
    return len(text) > 2 and role_of(text) in SCORES


def is_the_final(text: str) -> bool:
    """The one word for totals that may as well be the name of a game or a hand."""
    return text.casefold().removeprefix("the ") == "final"


def passed_over(line: Line) -> str:
    return f"{line.where} isn't a hand, and was passed over."
