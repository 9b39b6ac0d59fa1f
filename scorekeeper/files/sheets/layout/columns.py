"""A header: which column holds what, and for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.files.sheets.cells import InputLine
from scorekeeper.files.sheets.layout.headings import (
    OF_A_PLAYER,
    SCORES,
    Meaning,
    meaning_of,
)
from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.players import likeness
from scorekeeper.rules.refusal import Refusal

Columns = dict[Meaning, int]
Claim = tuple[str, Meaning, int]
"""A player's name, what the column holds for them, and the column."""


@dataclass(frozen=True)
class Header:
    lines: Sequence[InputLine]
    shared: Columns
    players: dict[str, Columns] = field(default_factory=dict)
    """Empty where each player has rows of their own. In 2/3, bid and tricks share a column."""

    @property
    def unread(self) -> list[str]:
        """The headings that mean nothing to us."""
        used = {c for columns in (self.shared, *self.players.values()) for c in columns.values()}
        return [text for c, text in enumerate(self.lines[-1].cells) if text and c not in used]


def header_from(lines: list[InputLine], claims: list[Claim]) -> Header:
    last = lines[-1]
    grouped: dict[str, tuple[str, list[tuple[Meaning, int]]]] = {}
    for name, meaning, column in claims:
        if not name:
            raise Refusal(last.cell(column).locate(_("No name stands over this column.")))
        grouped.setdefault(likeness(name), (name, []))[1].append((meaning, column))
    players = {
        name: columns_from(last, found, name)
        for name, found in grouped.values()
        # Total bids and Total tricks are the table's sums.
        if meaning_of(name) != Meaning.TOTAL
        and {meaning for meaning, _column in found} - set(SCORES)
    }
    for name, columns in players.items():
        if Meaning.BID not in columns:
            raise Refusal(last.locate(_("{name} has no column for the bid.", name=quoted(name))))
        if Meaning.TRICKS not in columns:
            raise Refusal(last.locate(_("{name} has no column for the tricks.", name=quoted(name))))
    claimed, shared = {column for _name, _meaning, column in claims}, []
    for column in set(range(max(len(line.cells) for line in lines))) - claimed:
        found = meaning_of(last.text(column) or lines[0].text(column))
        if found and found not in OF_A_PLAYER:
            shared.append((found, column))
    return Header(lines, columns_from(last, sorted(shared)), players)


def columns_from(
    line: InputLine, found: list[tuple[Meaning, int]], player: str | None = None
) -> Columns:
    columns: Columns = {}
    for meaning, column in found:
        if columns.setdefault(meaning, column) != column:
            message = _two_columns(player, line.text(columns[meaning]), line.text(column))
            raise Refusal(line.cell(column).locate(message))
    if (made := columns.pop(Meaning.MADE, None)) is not None:
        columns.setdefault(Meaning.TRICKS, made)
    return columns


def _two_columns(player: str | None, first: str, second: str) -> str:
    if player:
        return _(
            "{name} has two columns for one thing, {first} and {second}. Rename or remove one.",
            name=quoted(player),
            first=quoted(first),
            second=quoted(second),
        )
    return _(
        "The header has two columns for one thing, {first} and {second}. Rename or remove one.",
        first=quoted(first),
        second=quoted(second),
    )
