"""Cuts a tab into parts at its headers, and each part into the drafts of its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.files.sheets.cells import InputLine, number_in
from scorekeeper.files.sheets.layout.columns import Header
from scorekeeper.files.sheets.layout.draft import Draft, counted_in
from scorekeeper.files.sheets.layout.header import header_at
from scorekeeper.files.sheets.layout.headings import PAIR, Meaning
from scorekeeper.files.sheets.layout.long import long_drafts
from scorekeeper.files.sheets.layout.roles import Roles, UnknownColumns
from scorekeeper.files.sheets.layout.wide import wide_drafts
from scorekeeper.language.messages import _


@dataclass
class Section:
    header: Header
    captions: list[InputLine]
    lines: list[InputLine] = field(default_factory=list)


def drafts_in(lines: Sequence[InputLine], roles: Roles | None = None) -> Iterator[Draft]:
    for part in parts_of(lines):
        read = wide_drafts if part.header.players else long_drafts
        for number, draft in enumerate(read(part.header, part.lines, part.captions)):
            above = [
                line.locate(_("This row has numbers but no header above it, and was passed over."))
                for line in part.captions[:3]
                if not number and _numbers(line) > 3
            ]
            yield replace(draft, unread=part.header.unread, warnings=above + draft.warnings)


def ask_about(tabs: Sequence[Sequence[InputLine]], roles: Roles | None = None) -> UnknownColumns:
    """The question to raise about a file in which no game was found. No tab may be empty."""
    message = _("The headings don't say whose bids and tricks these are. Say what each column is.")
    return UnknownColumns(message, tabs[0][:8], roles or Roles({}))


def parts_of(lines: Sequence[InputLine]) -> list[Section]:
    parts: list[Section] = []
    above: list[InputLine] = []
    index = 0
    while index < len(lines):
        header = header_at(lines, index) if _numbers(lines[index]) < 3 else None
        if header is None:
            (parts[-1].lines if parts else above).append(lines[index])
            index += 1
            continue
        index += len(header.lines)
        if parts and index < len(lines) and _carries_on(parts[-1].header, header, lines[index]):
            continue
        if parts:
            above = _take_captions(parts[-1].lines)
        parts.append(Section(header, above))
    return parts


def _take_captions(lines: list[InputLine]) -> list[InputLine]:
    """Remove the short rows of text from a part's end: they are the next part's title."""
    captions = []
    while lines and sum(map(bool, lines[-1].cells)) < 3 and _numbers(lines[-1]) <= 1:
        captions.append(lines.pop())
    return captions


def _numbers(line: InputLine) -> int:
    return sum(number_in(text) is not None or bool(PAIR.fullmatch(text)) for text in line.cells)


def _carries_on(before: Header, header: Header, first: InputLine) -> bool:
    """Whether a header is only repeated, as at the top of a page."""
    if (before.shared, before.players) != (header.shared, header.players):
        return False
    if not header.players:
        return Meaning.HAND in header.shared
    number = counted_in(first.text(header.shared.get(Meaning.HAND))) or 0
    return number > 1 and Meaning.CARDS in header.shared
