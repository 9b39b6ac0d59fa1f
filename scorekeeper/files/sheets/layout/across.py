"""Turns a sheet whose hands run across, with the players as rows, into a row for each hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from scorekeeper.files.sheets.cells import Cell, InputLine, number_in
from scorekeeper.files.sheets.layout.columns import Claim, Header, UnclearHeader, header_from
from scorekeeper.files.sheets.layout.draft import is_figures, is_word_for_totals, passed_over
from scorekeeper.files.sheets.layout.headings import (
    ANY_LANGUAGE,
    BIDS,
    FLAGS,
    OF_A_PLAYER,
    SCORES,
    Meaning,
    is_a_pair,
    languages_of,
    meaning_of,
    name_and_meaning,
)
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET
from scorekeeper.rules.players import likeness
from scorekeeper.rules.refusal import Refusal

Group = dict[Meaning | None, int]
"""One hand's columns. The key is None where the rows say what their cells are."""

_CORNERS = (Meaning.PLAYER, Meaning.HAND, Meaning.CARDS)
_OF_A_HAND = (Meaning.HAND, Meaning.CARDS, Meaning.DEALER, Meaning.TRUMP)
_WORDS_OF_A_HAND = (Meaning.DEALER, Meaning.TRUMP, Meaning.GAME, Meaning.DATE, Meaning.PLACE)
_AROUND_A_NUMBER = ("", "r", "h", "st", "nd", "rd", "th")
_MOST_ROWS = 8 * MOST_ON_A_SHEET


class TurnedLine(InputLine):
    """A hand's cells from several rows, each of which still knows its own place."""

    sources: Sequence[Cell]

    def cell(self, column: int) -> Cell:
        return self.sources[column]

    @property
    def where(self) -> str:
        return self.sources[0].where


@dataclass
class Turned:
    header: Header
    hands: list[InputLine]
    length: int
    """How many of the tab's lines it takes up."""
    warnings: list[str]


@dataclass
class Grid:
    """Which columns are each hand's, and whose each row is."""

    groups: list[Group]
    shared: dict[Meaning, InputLine]
    total: int | None = None
    rows: list[tuple[str, Meaning | None, InputLine]] = field(default_factory=list)
    others: list[InputLine] = field(default_factory=list)

    def turned(self, length: int) -> Turned:
        kinds = list(self.groups[0])
        claims = [Claim("", meaning, c) for c, meaning in enumerate(self.shared)]
        for name, meaning, _line in self.rows:
            for kind in kinds:
                claims.append(Claim(name, kind or meaning or Meaning.PAIR, len(claims)))
        hands = [_line_of([*self._cells(group, kinds)]) for group in self.groups]
        labels = [*self.shared.values(), *(line for *_role, line in self.rows for _kind in kinds)]
        headings = _line_of([_first_filled(line, range(len(line.cells))) for line in labels])
        try:
            header = replace(header_from([headings], claims, hands), lines=[])
        except UnclearHeader as doubt:
            # Its columns aren't the sheet's, so there are none to ask about.
            raise Refusal(str(doubt)) from None
        totals = {
            name: line.cell(self.total)
            for name, meaning, line in self.rows
            if self.total and meaning in (None, *SCORES) and name in header.players
            if number_in(line.text(self.total)) is not None
        }
        warnings = list(map(passed_over, self.others))
        return Turned(replace(header, totals=totals), hands, length, warnings)

    def _cells(self, group: Group, kinds: list[Meaning | None]) -> Iterator[Cell]:
        span = range(min(group.values()), max(group.values()) + 1)
        for meaning, line in self.shared.items():
            cell = _first_filled(line, span)
            label = _label_in(cell.text) if meaning == Meaning.HAND else None
            yield cell._replace(text=label) if label else cell
        for _name, _meaning, line in self.rows:
            for kind in kinds:
                yield line.cell(group[kind]) if kind in group else Cell(line, span[0], "")


def could_start(line: InputLine) -> bool:
    """Whether a row begins as the top of such a sheet does, wherever it stands."""
    return meaning_of(next(filter(None, line.cells))) in _CORNERS


def across_at(lines: Sequence[InputLine], index: int) -> Turned | None:
    """The sheet that starts on this line, if its hands run across."""
    top = lines[index]
    labelled = [column for column, text in enumerate(top.cells) if _label_in(text)]
    if len(labelled) < 2 or not labelled[0]:
        return None
    block = lines[index : index + _MOST_ROWS]
    if block[1:2] and block[1].cells == top.cells:
        return None
    if _has_a_row_for_each_hand(block, labelled[0]):
        return None
    title = " ".join(lines[index - 1].cells).strip() if index else ""
    texts = (text for line in block for text in line.cells[: labelled[0] + 4])
    grids = [_grid(block, title, labelled, language) for language in languages_of([title, *texts])]
    found = [one for one in grids if one and _is_a_game(one[0])]
    if not found:
        return None
    grid, length = max(found, key=lambda one: _explained(one[0]))
    return grid.turned(length)


def _has_a_row_for_each_hand(block: Sequence[InputLine], width: int) -> bool:
    """Players can be called R1 and R2. Then the words before their columns aren't names."""
    headings = [block[0], *(line for line in block[1:2] if _kinds_in(line, ANY_LANGUAGE))]
    meanings = {meaning_of(text) for line in headings for text in line.cells[:width]}
    return Meaning.PLAYER not in meanings and not meanings.isdisjoint(_WORDS_OF_A_HAND)


def groups_of(meanings: dict[int, Meaning]) -> tuple[list[Group], int | None]:
    """Cuts Bid, Won, Bid, Won, Total into the hands, and the column of totals after them."""
    opening = next(iter(meanings.values()))
    starts = [column for column, meaning in meanings.items() if meaning == opening]
    groups: list[Group] = []
    total = None
    for start, end in pairwise([*starts, max(meanings) + 1]):
        group: Group = {}
        for column in filter(meanings.__contains__, range(start, end)):
            meaning = meanings[column]
            if meaning not in group and (not groups or meaning in groups[0]):
                group[meaning] = column
            elif meaning in SCORES:
                total = column
        groups.append(group)
    return groups, total


def _grid(
    block: Sequence[InputLine], title: str, labelled: list[int], language: str
) -> tuple[Grid, int] | None:
    """The grid, and how many lines it takes up. It ends where a row would come a second time."""
    top, grid = block[0], _columns(block, labelled, language)
    columns = [column for group in grid.groups for column in group.values()]
    _name, corner = _labels(top.cells[: columns[0]], language)
    grid.shared[Meaning.CARDS if corner == Meaning.CARDS else Meaning.HAND] = top
    # A name or a meaning that is written once holds for the rows below it.
    name, meaning = "", next((m for m in (corner, meaning_of(title, language)) if m in BIDS), None)
    length, seen = 0, set[tuple[str, Meaning | None]]()
    for number, line in enumerate(block[1:], start=2):
        if not grid.rows and _kinds_in(line, language):
            continue
        texts = [text for column in columns if (text := line.text(column))]
        is_paired = any(map(is_a_pair, texts))
        is_a_player = is_paired or (len(texts) > len(grid.groups) and not _repeats(line, grid))
        own_name, own_meaning = _labels(line.cells[: columns[0]], language, is_a_player)
        # There may be a table of bids, then one of tricks, each under the hands' numbers.
        is_a_title = own_meaning in OF_A_PLAYER and corner in BIDS
        is_top = not own_name and texts == [top.text(column) for column in columns]
        if is_top and (is_a_title or own_meaning in (None, Meaning.PLAYER, corner)):
            name, meaning = "", own_meaning if is_a_title else meaning
            if meaning is None or meaning in (role for _name, role in seen):
                break
            continue
        if own_meaning and own_meaning in _OF_A_HAND and not own_name:
            if own_meaning in grid.shared:
                break
            grid.shared[own_meaning], length = line, number
            continue
        name = own_name or name
        meaning = own_meaning if own_meaning in OF_A_PLAYER else meaning
        tells_itself = is_paired or None not in grid.groups[0]
        role = None if tells_itself else meaning
        is_filled = is_paired or any(map(is_figures, texts))
        # A row of marks may have none.
        if meaning_of(own_name) == Meaning.TOTAL or not (is_filled or role in FLAGS):
            continue
        if own_name if tells_itself else name and role and (own_name or own_meaning):
            if (likeness(name), role) in seen:
                break
            seen.add((likeness(name), role))
            grid.rows.append((name, role, line))
        elif is_filled:
            grid.others.append(line)
        length = number
    roles = [role for _name, role, _line in grid.rows]
    if roles and roles[-1] in SCORES and roles.count(roles[-1]) == 1:
        # A Total that only follows the last player is the table's.
        grid.rows.pop()
    return (grid, length) if length else None


def _columns(block: Sequence[InputLine], labelled: list[int], language: str) -> Grid:
    top = block[0]
    splits = {c: _split(top.text(c), language) for c in labelled}
    meanings = {column: split[1] for column, split in splits.items() if split}
    below = (_kinds_in(line, language) for line in block[1:5])
    if meanings := meanings or next(filter(None, below), {}):
        groups, total = groups_of(meanings)
    else:
        groups, total = [{None: column} for column in labelled], None
    after = range(max(groups[-1].values()) + 1, len(top.cells))
    return Grid(groups, {}, next((c for c in after if is_word_for_totals(top.text(c))), total))


def _kinds_in(line: InputLine, language: str) -> dict[int, Meaning]:
    """The headings of a row that has Bid once for each hand."""
    if any(map(is_figures, line.cells)):
        return {}
    found = {c: meaning_of(text, language) for c, text in enumerate(line.cells)}
    kinds = {c: meaning for c, meaning in found.items() if meaning and meaning in OF_A_PLAYER}
    return kinds if sum(meaning in BIDS for meaning in kinds.values()) >= 2 else {}


def _repeats(line: InputLine, grid: Grid) -> bool:
    """Whether a row says one thing for each hand, as the cards or the dealer's does."""
    return all(len({line.text(c) for c in group.values()} - {""}) <= 1 for group in grid.groups)


def _labels(
    cells: Sequence[str], language: str, is_a_player: bool = False
) -> tuple[str, Meaning | None]:
    """The name and the meaning at the start of a row, in one cell or in two."""
    words = [text for text in cells if text and not is_figures(text)]
    headings = [text for text in words if len(text) > 1 and meaning_of(text, language)]
    # A player may have a heading for a name, as Bud does in Swedish.
    if headings == words and len(words) > (0 if is_a_player else 1):
        headings = headings[1:]
        words.reverse()
    name, meaning = "", None
    for text in words:
        splits = (name_and_meaning(text, first, language) for first in (True, False))
        if text in headings and not meaning:
            meaning = meaning_of(text, language)
        elif not meaning and (split := next(filter(None, splits), None)):
            name, meaning = name or split[0], split[1]
        else:
            name = name or text
    return name, meaning


def _split(text: str, language: str) -> tuple[str, Meaning] | None:
    splits = (name_and_meaning(text, first, language) for first in (True, False))
    return next((split for split in splits if split and _number_of_hand(split[0])), None)


@lru_cache(maxsize=4096)
def _label_in(text: str) -> str | None:
    """The number in 3, R3, Round 3, 3 cards or Round 3 bid, but not in Player 3."""
    splits = (name_and_meaning(text, first) for first in (True, False))
    names = [text, *(split[0] for split in splits if split)]
    return next(filter(None, map(_number_of_hand, names)), None)


def _number_of_hand(text: str) -> str | None:
    if (number := number_in(text)) is not None:
        return str(number) if number > 0 else None
    if not (found := re.fullmatch(r"(\D{0,20}?)[\s_]*(\d{1,3})\.?[\s_]*(\D{0,20})", text)):
        return None
    word = found[1] + found[3]
    is_a_label = word.lower() in _AROUND_A_NUMBER or meaning_of(word) in _CORNERS[1:]
    return found[2] if is_a_label else None


def _is_a_game(grid: Grid) -> bool:
    kinds = list(grid.groups[0])
    roles = [(n, kind or m or Meaning.PAIR) for n, m, _line in grid.rows for kind in kinds]
    bidders = {name for name, role in roles if role in BIDS}
    if all(map(_label_in, bidders)):
        return False
    return len(bidders) >= 2 and any(role != Meaning.BID for _name, role in roles)


def _explained(grid: Grid) -> int:
    return len(grid.rows) * len(grid.groups[0]) + len(grid.shared)


def _first_filled(line: InputLine, columns: range) -> Cell:
    return line.cell(next(filter(line.text, columns), columns[0]))


def _line_of(cells: list[Cell]) -> InputLine:
    tab, title, number, _texts = cells[0].line
    line = TurnedLine(tab, title, number, [cell.text for cell in cells])
    line.sources = cells
    return line
