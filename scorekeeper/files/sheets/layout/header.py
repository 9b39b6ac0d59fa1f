"""Finding a header, and which column holds what."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.files.sheets.cells import Line, number_in
from scorekeeper.files.sheets.layout.headings import (
    OF_A_PLAYER,
    PAIR,
    PAIR_AS_DATE,
    SCORES,
    Role,
    name_and_role,
    role_of,
)
from scorekeeper.language.formats import quoted
from scorekeeper.rules.players import likeness
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import MOST_HANDS

Columns = dict[Role, int]
Claim = tuple[str, Role, int]
"""A player's name, what the column holds for them, and the column."""

_TRICKS = (Role.TRICKS, Role.MADE)


@dataclass(frozen=True)
class Header:
    lines: Sequence[Line]
    shared: Columns
    players: dict[str, Columns] = field(default_factory=dict)
    """Empty where each player has rows of their own. In 2/3, bid and tricks share a column."""

    @property
    def unread(self) -> list[str]:
        """The headings that mean nothing to us."""
        used = {c for columns in (self.shared, *self.players.values()) for c in columns.values()}
        return [text for c, text in enumerate(self.lines[-1].cells) if text and c not in used]


def header_at(lines: Sequence[Line], index: int) -> Header | None:
    """The header that starts on this line, if one does."""
    line = lines[index]
    if sum(bool(text) and number_in(text) is None for text in line.cells) < 2:
        return None
    below = lines[index + 1] if index + 1 < len(lines) else None
    return (
        _row_per_player(line)
        or _one_row(line)
        or (below and (_names_above(lines, index) or _names_below(line, below)))
        or _pairs(lines, index)
    )


def without_tricks(lines: Sequence[Line]) -> Line | None:
    """What would be a header if the sheet noted tricks. Many note only bids and scores."""
    found = None
    for line in lines[:MOST_HANDS]:
        split = (name_and_role(text, first) for text in line.cells for first in (True, False))
        roles = {*map(role_of, line.cells), *(one[1] for one in split if one)}
        if roles.intersection(_TRICKS):
            return None
        found = found or (line if Role.BID in roles else None)
    return found


def _row_per_player(line: Line) -> Header | None:
    roles = [role_of(text) for text in line.cells]
    if Role.PLAYER not in roles or roles.count(Role.BID) != 1 or not set(roles) & set(_TRICKS):
        return None
    found = [(role, column) for column, role in enumerate(roles) if role]
    return Header([line], _columns(line, found, "The header"))


def _one_row(line: Line) -> Header | None:
    for name_first in (True, False):
        split = (
            (None if role_of(text) else name_and_role(text, name_first)) for text in line.cells
        )
        claims = [(*found, column) for column, found in enumerate(split) if found]
        if _is_a_table(claims):
            return _header([line], claims)
    return None


def _names_above(lines: Sequence[Line], index: int) -> Header | None:
    """Each name stands somewhere over its own Bid, Took and Score."""
    above, line = lines[index], lines[index + 1]
    roles = {c: role for c, text in enumerate(line.cells) if (role := role_of(text)) in OF_A_PLAYER}
    named = [c for c in roles if above.text(c)]
    if list(roles.values()).count(Role.BID) < 2 or len(named) < 2:
        return None
    if len(named) == len(roles):
        claims = [(above.text(c), role, c) for c, role in roles.items()]
    else:
        # An unnamed Tricks or Total before the first player belongs to nobody.
        first_bid = next(c for c in roles if roles[c] == Role.BID)
        first = min(named[0], first_bid)
        starts = [c for c in roles if c >= first and roles[c] == roles[first]]
        claims = []
        for start, end in pairwise([*starts, len(line.cells)]):
            name = next(filter(None, map(above.text, range(start, end))), "")
            own = {roles[c]: c for c in reversed(range(start, end)) if c in roles}
            if name or not _is_spare(lines, index + 2, own.get(Role.BID)):
                claims += [(name, role, column) for role, column in own.items()]
    claims.sort(key=lambda claim: claim[2])
    return _header([above, line], claims) if _is_a_table(claims) else None


def _is_spare(lines: Sequence[Line], first: int, column: int | None) -> bool:
    """Whether a column is empty down to the next header, as on a sheet ruled for more players."""
    texts = (line.text(column) for line in lines[first : first + MOST_HANDS])
    return number_in(next(filter(None, texts), "")) is None


def _names_below(line: Line, below: Line) -> Header | None:
    """Bids stands over all the names, and then Tricks over them again."""
    claims, role = [], None
    for column, name in enumerate(below.cells):
        role = role_of(line.text(column)) if line.text(column) else role
        if role in OF_A_PLAYER and name and (len(name) == 1 or not role_of(name)):
            claims.append((name, role, column))
    if any(number_in(name) is not None for name, _, _ in claims) or not _is_a_table(claims):
        return None
    return _header([line, below], claims)


def _pairs(lines: Sequence[Line], index: int) -> Header | None:
    """A name over cells such as 2/3, perhaps with a column of scores beside it."""
    line = lines[index]
    if index + 1 == len(lines) or len(_paired(lines[index + 1])) < 2 or _paired(line):
        return None
    paired: set[int] = set()
    for below in (lines[n] for n in range(index + 1, min(index + MOST_HANDS, len(lines)))):
        if not (columns := _paired(below)):
            break
        paired |= columns
    claims: list[Claim] = []
    name = ""
    for column, text in enumerate(line.cells):
        role, split = role_of(text), name_and_role(text, True)
        if column in paired and text and role not in (Role.DATE, Role.GAME, Role.HAND):
            name = text
            claims += [(name, Role.BID, column), (name, Role.TRICKS, column)]
        elif role in SCORES and name:
            claims.append((name, role, column))
        elif split and split[1] in SCORES:
            claims.append((*split, column))
    return _header([line], claims) if _is_a_table(claims) else None


def _paired(line: Line) -> set[int]:
    return {
        column
        for column, text in enumerate(line.cells)
        if PAIR.fullmatch(text) or PAIR_AS_DATE.fullmatch(text)
    }


def _is_a_table(claims: list[Claim]) -> bool:
    roles = [role for _, role, _ in claims]
    return roles.count(Role.BID) >= 2 and any(role in _TRICKS for role in roles)


def _header(lines: list[Line], claims: list[Claim]) -> Header:
    last = lines[-1]
    grouped: dict[str, tuple[str, list[tuple[Role, int]]]] = {}
    for name, role, column in claims:
        if not name:
            raise Refusal(f"{last.cell(column).where}: No name stands over this column.")
        grouped.setdefault(likeness(name), (name, []))[1].append((role, column))
    players = {
        name: _columns(last, found, quoted(name))
        for name, found in grouped.values()
        # Total bids and Total tricks are the table's sums.
        if role_of(name) != Role.TOTAL and {role for role, _ in found} - set(SCORES)
    }
    for name, columns in players.items():
        for role in {Role.BID, Role.TRICKS} - columns.keys():
            raise Refusal(f"{last.where}: {quoted(name)} has no column for the {role}.")
    claimed, shared = {column for _, _, column in claims}, []
    for column in set(range(max(len(line.cells) for line in lines))) - claimed:
        found = role_of(last.text(column) or lines[0].text(column))
        if found and found not in OF_A_PLAYER:
            shared.append((found, column))
    return Header(lines, _columns(last, sorted(shared), "The header"), players)


def _columns(line: Line, found: list[tuple[Role, int]], whose: str) -> Columns:
    columns: Columns = {}
    for role, column in found:
        if columns.setdefault(role, column) != column:
            first = line.text(columns[role])
            raise Refusal(
                f"{line.cell(column).where}: {whose} has two columns for the {role}, "
                f"{quoted(first)} and {quoted(line.text(column))}. Rename or remove one."
            )
    if (made := columns.pop(Role.MADE, None)) is not None:
        columns.setdefault(Role.TRICKS, made)
    return columns
