"""Reads CSV, TSV and pasted cells into rows, and finds their separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from scorekeeper.files.export.embedded_game import LABEL
from scorekeeper.files.limits import MOST_CELLS, TOO_MANY_CELLS, check_limit
from scorekeeper.files.sheets.cells import FORMULA_STARTS, Collector
from scorekeeper.files.sheets.layout.draft import is_figures
from scorekeeper.files.sheets.layout.headings import meaning_of
from scorekeeper.language.messages import _
from scorekeeper.rules.refusal import Refusal

_SEPARATORS = ",\t;| "
_SAMPLE = 30_000
# Our own files show their separator after this label, whatever their note holds.
_OUR_OWN = re.compile(rf'{LABEL}"?([,;|\t])"?~\{{"+format')


def collect_text(collector: Collector, text: str) -> None:
    text = text.rstrip("\0\x1a").replace("\ufeff", "")
    if not text.strip():
        raise Refusal(_("The file is empty."))
    if "\0" in text:
        raise Refusal(_("This isn't a spreadsheet or a game file. Give CSV, TSV, XLSX or JSON."))
    stated = re.match(r'"?sep=([,;|\t])', text, re.IGNORECASE) or _OUR_OWN.search(text)
    separator = (
        stated[1] if stated else max(_SEPARATORS, key=lambda one: _cells_understood(text, one))
    )
    check_limit(text.count(separator), MOST_CELLS, TOO_MANY_CELLS)
    collector.add_tab("", _rows(text, separator))


def _cells_understood(text: str, separator: str) -> int:
    """How many cells are a number or a heading, if this is what stands between them."""
    sample = re.sub(f"{LABEL}.*", "", text.lstrip()[:_SAMPLE])
    if separator == " " and re.search(r"[\t,;|].*[\t,;|]", sample):
        return 0
    rows = islice(csv.reader(io.StringIO(sample, newline=None), delimiter=separator), 200)
    *others, most = [0, *sorted(sum(map(_is_understood, row)) for row in rows if len(row) > 1)]
    # One long note that is full of semicolons is no table.
    return sum(others) + min(most, max(others, default=0) + 1)


def _is_understood(cell: str) -> bool:
    text = cell.strip(' "')
    return is_figures(text) or bool(meaning_of(text))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            if row:
                _check_quotes(number, row, separator)
                yield number, [_as_typed(cell) if cell[:1] == "'" else cell for cell in row]
    except csv.Error:
        raise Refusal(
            _(
                "Row {row} has a cell too long to read. Look for a quote that isn't closed.",
                row=number + 1,
            )
        ) from None


def _check_quotes(number: int, row: list[str], separator: str) -> None:
    """An open quote would swallow the hands below it."""
    for cell in row:
        if "\n" in cell and any(
            line.count(separator) >= 2 and re.search(rf"\d[{separator}]\d", line)
            for line in cell.split("\n")[1:]
        ):
            raise Refusal(_("Row {row} has a quote that isn't closed.", row=number))


def _as_typed(cell: str) -> str:
    return cell[1:] if cell[1:].startswith(FORMULA_STARTS) else cell
