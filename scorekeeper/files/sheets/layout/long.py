"""Drafts from a sheet with a row for each player in each hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby

from scorekeeper.files.sheets.cells import Cell, Fault, Line, Mend, number_in
from scorekeeper.files.sheets.dates import without_time
from scorekeeper.files.sheets.layout import draft as drafting
from scorekeeper.files.sheets.layout.draft import Draft, DraftHand, counted_in
from scorekeeper.files.sheets.layout.header import Header
from scorekeeper.files.sheets.layout.headings import SCORES, Role, role_of
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET
from scorekeeper.language.formats import quoted
from scorekeeper.rules.players import LONGEST_NAME, likeness
from scorekeeper.rules.schedule import MOST_HANDS

_YES = {"yes", "y", "x", "true", "1", "*", "d", "dealer", "✓"}
_NO = {"no", "n", "false", "0", "-"}
# People write these once and leave them blank below, or merge the cells.
_CARRIED = (Role.GAME, Role.DATE, Role.HAND, Role.PLAYER)


@dataclass
class _Rows:
    """One game's rows, by hand and player."""

    names: dict[str, str] = field(default_factory=dict)
    hands: dict[int, dict[str, Line]] = field(default_factory=dict)
    turns: Counter[str] = field(default_factory=Counter)
    totals: dict[str, Cell] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def long_drafts(header: Header, lines: Sequence[Line], captions: list[Line]) -> Iterator[Draft]:
    header = _with_cards(header, lines)
    games: list[_Rows] = []
    current: dict[tuple[str, str], _Rows] = {}
    above, columns, rows = dict.fromkeys(_CARRIED, ""), header.shared, _Rows()
    for line in lines:
        if not _is_hand(header, line):
            _note_other(header, line, rows)
            continue
        above |= {role: text for role in _CARRIED if (text := line.text(columns.get(role)))}
        key, name = (above[Role.GAME], without_time(above[Role.DATE])), above[Role.PLAYER]
        if key not in current:
            games.append(current.setdefault(key, _Rows() if games else rows))
        rows, player = current[key], likeness(name)
        number = _hand_number(header, line, above, rows.turns[player] + 1)
        if earlier := rows.hands.get(number, {}).get(player):
            if above[Role.GAME] or number != min(rows.hands) or len(rows.hands) == 1:
                raise Fault(
                    f"{line.where}: {quoted(name)} already has hand {number}, in row "
                    f"{earlier.number}. Remove one, or tell the games apart with a Game column."
                )
            games.append(rows := _Rows())
            current[key] = rows
        rows.names.setdefault(player, name)
        rows.hands.setdefault(number, {})[player] = line
        rows.turns[player] += 1
        if len(rows.names) > MOST_ON_A_SHEET:
            raise Fault(f"{line.where}: A sheet holds at most {MOST_ON_A_SHEET} players.")
    for rows in games:
        yield _draft(header, rows, captions)


def _with_cards(header: Header, lines: Sequence[Line]) -> Header:
    """Rounds that go 7, 6, 5 and have that many tricks are named by their cards."""
    columns = dict(header.shared)
    if Role.CARDS in columns or Role.HAND not in columns:
        return header
    hands = (line for line in lines[:MOST_HANDS] if _is_hand(header, line))
    rounds = [
        (label, sum(number_in(line.text(columns[Role.TRICKS])) or 0 for line in own))
        for label, own in groupby(hands, lambda line: counted_in(line.text(columns[Role.HAND])))
    ]
    if drafting.are_cards(rounds) and not drafting.count_up([label for label, _ in rounds]):
        columns[Role.CARDS] = columns.pop(Role.HAND)
    return Header(header.lines, columns)


def _is_hand(header: Header, line: Line) -> bool:
    columns = header.shared
    has_name, numbered = bool(line.text(columns[Role.PLAYER])), line.text(columns.get(Role.HAND))
    numbers = sum(number_in(line.text(columns[r])) is not None for r in (Role.BID, Role.TRICKS))
    is_numbered = counted_in(numbered) is not None
    labels = {c for c in (0, *map(columns.get, _CARRIED)) if role_of(line.text(c)) == Role.TOTAL}
    if numbers and drafting.is_the_final(line.text(columns.get(Role.GAME))):
        labels.discard(columns[Role.GAME])
    if labels:
        return False
    return (has_name and (is_numbered or numbers > 0)) or (is_numbered and numbers > 0)


def _note_other(header: Header, line: Line, rows: _Rows) -> None:
    player = likeness(line.text(header.shared[Role.PLAYER]))
    cells = (line.cell(header.shared[role]) for role in reversed(SCORES) if role in header.shared)
    total = next((cell for cell in cells if number_in(cell.text) is not None), None)
    if total and player in rows.names:
        rows.totals[rows.names[player]] = total
    elif any(map(str.isdigit, line.cells)) and Role.TOTAL not in map(role_of, line.cells):
        rows.warnings.append(drafting.passed_over(line))


def _hand_number(header: Header, line: Line, above: dict[Role, str], turn: int) -> int:
    if not above[Role.PLAYER]:
        cell = line.cell(header.shared[Role.PLAYER])
        raise Fault(f"{cell.where}: The player's name is missing.", [Mend(cell, "The player")])
    if Role.HAND not in header.shared:
        return turn
    if (number := counted_in(above[Role.HAND])) is None:
        cell = line.cell(header.shared[Role.HAND])
        message = f"{cell.where}: {quoted(cell.text)} isn't the number of a hand."
        raise Fault(message, [Mend(cell, "The hand's number")])
    return number


def _draft(header: Header, rows: _Rows, captions: list[Line]) -> Draft:
    _check_spellings(header, rows)
    draft = Draft(_seated(header, rows), [], captions, rows.totals, rows.warnings)
    for due, number in enumerate(sorted(rows.hands), start=min(1, *rows.hands)):
        lines = rows.hands[number]
        first = next(iter(lines.values()))
        if number != due:
            raise Fault(f"{first.where}: This is hand {number}, but no row has hand {due}.")
        said = {rows.names[p]: drafting.said_in(line, header.shared) for p, line in lines.items()}
        draft.hands.append(DraftHand(first, _shared(header, rows, lines), said))
    return draft


def _check_spellings(header: Header, rows: _Rows) -> None:
    """A name that stands once, in the place of one much like it, is no new player."""
    for lines in rows.hands.values():
        for player in (player for player in lines if rows.turns[player] == 1):
            absent = [other for other in rows.names if other not in lines and rows.turns[other] > 1]
            for other in get_close_matches(player[:LONGEST_NAME], absent, 1, cutoff=0.75):
                cell, name = lines[player].cell(header.shared[Role.PLAYER]), rows.names[other]
                raise Fault(
                    f"{cell.where}: {quoted(cell.text)} plays only this hand, and {quoted(name)} "
                    "doesn't. Spell the name the same way, or more differently.",
                    [Mend(cell, "The player", name)],
                )


def _seated(header: Header, rows: _Rows) -> list[str]:
    """By the Seat column, or else as they first appear."""
    seats: dict[str, int] = {}
    for number in sorted(rows.hands):
        for player, line in rows.hands[number].items():
            seats.setdefault(player, counted_in(line.text(header.shared.get(Role.SEAT))) or 0)
    return [rows.names[player] for player in sorted(seats, key=seats.__getitem__)]


def _shared(header: Header, rows: _Rows, lines: dict[str, Line]) -> dict[Role, Cell]:
    """What every row of a hand repeats. They must agree."""
    shared: dict[Role, Cell] = {}
    for role in (Role.DATE, Role.PLACE, Role.CARDS, Role.DEALER, Role.TRUMP):
        for player, line in lines.items() if role in header.shared else ():
            cell = line.cell(header.shared[role])
            if role == Role.DEALER and likeness(cell.text) not in rows.names:
                flag = cell.text.lower()
                name = rows.names[player] if flag in _YES else "" if flag in _NO else cell.text
                cell = cell._replace(text=name)
            first = shared.setdefault(role, cell) if cell.text else cell
            if role not in (Role.DATE, Role.PLACE) and not _same(first.text, cell.text):
                raise Fault(
                    f"{cell.where}: This gives the {role} as {quoted(cell.text)}, but row "
                    f"{first.line.number} of the same hand has {quoted(first.text)}.",
                    [Mend(one, f"The {role}") for one in (first, cell)],
                )
    return shared


def _same(one: str, other: str) -> bool:
    is_number = number_in(one) is not None
    return number_in(one) == number_in(other) if is_number else one.lower() == other.lower()
