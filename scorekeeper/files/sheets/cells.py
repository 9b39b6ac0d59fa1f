"""A spreadsheet as rows of text, in which every cell knows where it stands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from scorekeeper.files.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, check_count
from scorekeeper.language.formats import quoted
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal

FORMULA_STARTS = ("=", "+", "-", "@", "'")
# What a program leaves when it takes a UTF-8 file for Windows-1252 and saves it again.
_MISREAD_MARK = "\ufeff".encode().decode("cp1252")
_NOTHING = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null"}


class Line(NamedTuple):
    """A row that isn't empty. Rows and tabs count from 1, columns from 0."""

    tab: int
    title: str
    number: int
    cells: list[str]

    def cell(self, column: int) -> "Cell":
        return Cell(self, column, self.text(column))

    def text(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def where(self) -> str:
        return (
            f"Tab {quoted(self.title)}, row {self.number}" if self.title else f"Row {self.number}"
        )


class Cell(NamedTuple):
    line: Line
    column: int
    text: str
    """What is meant here, which in a cell such as 2/3 is a part of what is written."""

    @property
    def key(self) -> str:
        return f"{self.line.tab}-{self.line.number}-{self.column}"

    @property
    def where(self) -> str:
        tens, ones = divmod(self.column, 26)
        letters = (ascii_uppercase[tens - 1] if tens else "") + ascii_uppercase[ones]
        return f"{self.line.where}, column {letters}"

    @property
    def written(self) -> str:
        return self.line.text(self.column)

    @property
    def is_blank(self) -> bool:
        return is_blank(self.text)


@dataclass(frozen=True)
class Mend:
    """A cell that somebody may retype, and what it probably should have been."""

    cell: Cell
    label: str
    offer: str | None = None


class Fault(Refusal):
    """Something impossible in a spreadsheet, with the cells that could put it right."""

    def __init__(self, message: str, mends: Sequence[Mend] = ()) -> None:
        super().__init__(message)
        self.mends = mends


class Faults(Refusal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(" ".join(map(str, faults)))
        self.faults = faults


class Collector:
    """Keeps the rows of a file's tabs, with the mends made, for as long as the limits allow."""

    def __init__(self, mends: Mapping[str, str]) -> None:
        self.tabs: list[list[Line]] = []
        self._rows = self._cells = 0
        self._mends: dict[tuple[int, int], dict[int, str]] = {}
        for key, text in mends.items():
            if place := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,7})-([0-4]?[0-9]{1,2})", key):
                tab, row, column = map(int, place.groups())
                self._mends.setdefault((tab, row), {})[column] = text.strip()

    def add_tab(self, title: str, rows: Iterable[tuple[int, Sequence[str]]]) -> None:
        lines: list[Line] = []
        self.tabs.append(lines)
        for number, row in rows:
            self._cells += len(row)
            check_count(self._cells, MOST_CELLS, "cells")
            cells = [cell.strip() for cell in row]
            if number == 1 and cells:
                cells[0] = cells[0].removeprefix(_MISREAD_MARK)
            for column, text in self._mends.get((len(self.tabs), number), {}).items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                self._rows += 1
                check_count(self._rows, MOST_ROWS, "rows")
                check_count(len(cells), MOST_COLUMNS, "columns")
                lines.append(Line(len(self.tabs), title, number, cells))


def is_blank(text: str) -> bool:
    return text.lower() in _NOTHING


@lru_cache(maxsize=4096)
def number_in(text: str) -> int | None:
    """A whole number as spreadsheets show one: 3, 3.0, 3,00, '3, (3) or 3- for a loss."""
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?[eE]\+?0?[0-5]", text):
        return int(number) if (number := float(text)).is_integer() else None
    text = re.sub(r"[.,]0{1,2}$|\.0{4,}$", "", text[:40].strip("'=\"")).replace("–", "-")
    text = re.sub(r"^\((\d+)(?:[.,]0+)?\)$|^(\d+)-$", r"-\1\2", text)
    text = (
        re.sub(r"^([-−]?[1-9]\d{0,2})[,.\s'](\d{3})$", r"\1\2", text)
        if text[-3:] != "000"
        else text
    )
    try:
        return whole_number(text)
    except Refusal:
        return None
