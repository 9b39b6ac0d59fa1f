"""Reads an XLSX workbook into rows, after measuring it: a small file can unpack to any size."""

import io
import warnings
from collections.abc import Iterator
from datetime import date
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl import load_workbook

from scorekeeper.files import limits
from scorekeeper.files.limits import check_limit
from scorekeeper.files.sheets.cells import Collector
from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.refusal import Refusal

_DEEPEST = 40
_MOST_PARTS = 5_000
# Styles, names and the like, each of which costs openpyxl far more than a cell does.
_MOST_OTHER_ELEMENTS = 150_000
_MOST_TEXTS = 300_000
_LAST_ROW = 1_048_576

_TOO_MANY_PARTS = lazy("The file has more than the limit of {limit} parts.")
_TOO_LONG_A_TAB = lazy("The file has more than the limit of {limit} rows in a tab.")
_TOO_MANY_TEXTS = lazy(
    "The file has more than the limit of {limit} rows and texts, with the empty ones."
)
_TOO_MANY_OTHERS = lazy("The file has more than the limit of {limit} styles and other settings.")


def collect_workbook(collector: Collector, content: bytes) -> None:
    try:
        _measure(content)
        with warnings.catch_warnings(action="ignore"):
            file = io.BytesIO(content)
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            for page in book.worksheets:
                title = page.title if len(book.worksheets) > 1 else ""
                collector.add_tab(title, _rows(page))
    except Refusal:
        raise
    except Exception:  # A damaged workbook fails in zipfile, expat or openpyxl in countless ways.
        raise Refusal(
            _("This file is damaged, or isn't an XLSX workbook. Save it again as XLSX or CSV.")
        ) from None


def _rows(page: Any) -> Iterator[tuple[int, list[str]]]:
    page.reset_dimensions()  # Many programs state them wrongly.
    for number, row in enumerate(page.iter_rows(values_only=True), start=1):
        check_limit(number, _LAST_ROW, _TOO_LONG_A_TAB)
        # An empty row counts as a cell, so that many tabs of them can't take long.
        yield number, [_text(value) for value in row] or [""]


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _measure(content: bytes) -> None:
    with ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        check_limit(len(parts), _MOST_PARTS, _TOO_MANY_PARTS)
        # zipfile unpacks no more than a part's stated size.
        unpacked = sum(part.file_size for part in parts)
        if unpacked > limits.LARGEST_UNPACKED:
            limit = limits.LARGEST_UNPACKED // limits.MB
            raise Refusal(
                _("Unpacked, the file is larger than the limit of {limit} MB.", limit=limit)
            )
        if "content.xml" in archive.namelist():
            raise Refusal(_("This is an OpenDocument file. Save it as XLSX or CSV."))
        gauge = _Gauge()
        for part in parts:
            with archive.open(part) as file:
                if b"<" in file.read(8) or part.filename.endswith((".xml", ".rels")):
                    file.seek(0)
                    gauge.measure(file)


class _Gauge:
    """Counts the elements of a workbook's XML, and refuses it at the first limit."""

    def __init__(self) -> None:
        self.rows = self.cells = self.texts = self.others = self.depth = 0
        self.row_is_counted = False
        self.elements_in_row = 0

    def measure(self, file: Any) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ParseFile(file)

    def _start(self, tag: str, _attributes: object) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Refusal(_("This isn't a workbook: it is nested too deeply."))
        name = tag.rpartition(":")[2]
        if name in ("c", "v", "t", "is", "f"):
            self.cells += name == "c"
            self.elements_in_row += 1
            if self.elements_in_row > 50_000 or self.cells > limits.MOST_CELLS:
                check_limit(self.cells, limits.MOST_CELLS, limits.TOO_MANY_CELLS)
                check_limit(self.elements_in_row, limits.MOST_COLUMNS, limits.TOO_MANY_COLUMNS)
            if name != "c" and not self.row_is_counted:
                self.row_is_counted = True
                self.rows += 1
                check_limit(self.rows, limits.MOST_ROWS, limits.TOO_MANY_ROWS)
        elif name in ("row", "si"):
            self.elements_in_row, self.row_is_counted = 0, name == "si"
            self.texts += 1
            check_limit(self.texts, _MOST_TEXTS, _TOO_MANY_TEXTS)
        else:
            self.others += 1
            check_limit(self.others, _MOST_OTHER_ELEMENTS, _TOO_MANY_OTHERS)

    def _end(self, _tag: str) -> None:
        self.depth -= 1

    def _doctype(self, *_declared: object) -> None:
        raise Refusal(_("This isn't a workbook: it declares a document type of its own."))
