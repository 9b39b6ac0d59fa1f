"""A program that reads a workbook from its input, and writes its tabs' texts to its output.

calamine lays out every cell between a tab's corners, and aborts its process where memory runs
out. A file of a few bytes can ask for that, so it gets a process of its own, with little memory.
This imports nothing of the app's, so that it starts at once.
"""

import io
import marshal
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

Row = tuple[int, list[str]]
Tab = tuple[str, list[Row]]

MOST_MEMORY = 400 * 2**20


def tabs_in(content: bytes, most_rows: int, most_cells: int, most_letters: int) -> list[Tab]:
    """It stops at the first row past a limit, which is enough for the file to be refused."""
    book, tabs = CalamineWorkbook.from_filelike(io.BytesIO(content)), list[Tab]()
    for index, page in enumerate(book.sheets_metadata):
        if page.typ != SheetTypeEnum.WorkSheet:
            continue
        tabs.append((page.name, rows := []))
        for number, cells in _rows(book.get_sheet_by_index(index)):
            rows.append((number, cells))
            most_rows, most_cells = most_rows - 1, most_cells - len(cells)
            most_letters -= sum(map(len, cells))
            if most_letters < 0:
                raise MemoryError
            if most_rows < 0 or most_cells < 0:
                return tabs
    return tabs


def _rows(page: CalamineSheet) -> Iterator[Row]:
    """The rows that hold something, without the empty cells at their ends."""
    if page.start is None:
        return
    # The rows come from the tab's top, but the cells from its first column that is used.
    indent = [""] * page.start[1]
    for number, values in enumerate(page.iter_rows(), start=1):
        if values.count("") < len(values):
            while values[-1] == "":
                values.pop()
            yield number, [*indent, *map(_text, values)]


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The limit is lower already, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


if __name__ == "__main__":
    _limit_memory()
    print("ready", flush=True)  # Whatever fails from here on is the file's fault.
    found = tabs_in(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    sys.stdout.buffer.write(marshal.dumps(found))
