"""An XLSX workbook into rows. It is measured first, since a small file can unpack to anything."""

import io
import warnings
from collections.abc import Iterator
from datetime import date
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl import load_workbook

from scorekeeper.files import limits
from scorekeeper.files.limits import check_count, check_size
from scorekeeper.files.sheets.cells import Collector
from scorekeeper.rules.refusal import Refusal

_DEEPEST = 40
_MOST_PARTS = 5_000
# Styles, names and the like, each of which costs openpyxl far more than a cell does.
_MOST_OTHER_ELEMENTS = 150_000
_MOST_TEXTS = 300_000
_LAST_ROW = 1_048_576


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
            "This file is damaged, or isn't an XLSX workbook. Save it again as XLSX or CSV."
        ) from None


def _rows(page: Any) -> Iterator[tuple[int, list[str]]]:
    page.reset_dimensions()  # Many programs state them wrongly.
    for number, row in enumerate(page.iter_rows(values_only=True), start=1):
        check_count(number, _LAST_ROW, "rows in a tab")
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
        check_count(len(parts), _MOST_PARTS, "parts")
        # zipfile unpacks no more than a part's stated size.
        unpacked = sum(part.file_size for part in parts)
        check_size(unpacked, limits.LARGEST_UNPACKED, "Unpacked, the file")
        if "content.xml" in archive.namelist():
            raise Refusal("This is an OpenDocument file. Save it as XLSX or CSV.")
        gauge = _Gauge()
        for part in parts:
            with archive.open(part) as file:
                if b"<" in file.read(8) or part.filename.endswith((".xml", ".rels")):
                    file.seek(0)
                    gauge.measure(file)


class _Gauge:
    def __init__(self) -> None:
        self.rows = self.cells = self.texts = self.others = self.depth = 0
        self.row_is_counted = False
        self.in_one = 0

    def measure(self, file: Any) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ParseFile(file)

    def _start(self, tag: str, _attributes: object) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Refusal("This isn't a workbook: it is nested too deeply.")
        name = tag.rpartition(":")[2]
        if name in ("c", "v", "t", "is", "f"):
            self.cells += name == "c"
            self.in_one += 1
            if self.in_one > 50_000 or self.cells > limits.MOST_CELLS:
                check_count(self.cells, limits.MOST_CELLS, "cells")
                check_count(self.in_one, limits.MOST_COLUMNS, "columns")
            if name != "c" and not self.row_is_counted:
                self.row_is_counted = True
                self.rows += 1
                check_count(self.rows, limits.MOST_ROWS, "rows")
        elif name in ("row", "si"):
            self.in_one, self.row_is_counted = 0, name == "si"
            self.texts += 1
            check_count(self.texts, _MOST_TEXTS, "rows and texts, with the empty ones")
        else:
            self.others += 1
            check_count(self.others, _MOST_OTHER_ELEMENTS, "styles and other settings")

    def _end(self, _tag: str) -> None:
        self.depth -= 1

    def _doctype(self, *_declared: object) -> None:
        raise Refusal("This isn't a workbook: it declares a document type of its own.")
