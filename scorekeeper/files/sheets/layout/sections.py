"""A tab cut at its headers, and each part into the drafts of its games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.files.sheets.cells import Line, number_in
from scorekeeper.files.sheets.layout.draft import Draft, counted_in
from scorekeeper.files.sheets.layout.header import Header, header_at
from scorekeeper.files.sheets.layout.headings import PAIR, Role
from scorekeeper.files.sheets.layout.long import long_drafts
from scorekeeper.files.sheets.layout.wide import wide_drafts


@dataclass
class Part:
    header: Header
    captions: list[Line]
    lines: list[Line] = field(default_factory=list)


def drafts_in(lines: Sequence[Line]) -> Iterator[Draft]:
    for part in parts_of(lines):
        read = wide_drafts if part.header.players else long_drafts
        for number, draft in enumerate(read(part.header, part.lines, part.captions)):
            above = [
                f"{line.where} has numbers but no header above it, and was passed over."
                for line in part.captions[:3]
                if not number and _numbers(line) > 3
            ]
            yield replace(draft, unread=part.header.unread, warnings=above + draft.warnings)


def parts_of(lines: Sequence[Line]) -> list[Part]:
    parts: list[Part] = []
    above: list[Line] = []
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
            above = []
            while parts[-1].lines and sum(map(bool, parts[-1].lines[-1].cells)) < 3:
                if _numbers(parts[-1].lines[-1]) > 1:
                    break
                above.append(parts[-1].lines.pop())
        parts.append(Part(header, above))
    return parts


def _numbers(line: Line) -> int:
    return sum(number_in(text) is not None or bool(PAIR.fullmatch(text)) for text in line.cells)


def _carries_on(before: Header, header: Header, first: Line) -> bool:
    """Whether a header is only repeated, as at the top of a page."""
    if (before.shared, before.players) != (header.shared, header.players):
        return False
    if not header.players:
        return Role.HAND in header.shared
    number = counted_in(first.text(header.shared.get(Role.HAND))) or 0
    return number > 1 and Role.CARDS in header.shared
