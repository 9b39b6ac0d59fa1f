"""Recognises a header in any of the layouts that people use."""

from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.files.sheets.cells import InputLine, number_in
from scorekeeper.files.sheets.layout.columns import Claim, Header, columns_from, header_from
from scorekeeper.files.sheets.layout.headings import (
    OF_A_PLAYER,
    PAIR,
    PAIR_AS_DATE,
    SCORES,
    Meaning,
    meaning_of,
    name_and_meaning,
)
from scorekeeper.rules.schedule import MOST_HANDS

_TRICKS = (Meaning.TRICKS, Meaning.MADE)


def header_at(lines: Sequence[InputLine], index: int) -> Header | None:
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


def without_tricks(lines: Sequence[InputLine]) -> InputLine | None:
    """The row with a heading for bids, in a sheet that has no heading for tricks."""
    found = None
    for line in lines[:MOST_HANDS]:
        split = (name_and_meaning(text, first) for text in line.cells for first in (True, False))
        meanings = {*map(meaning_of, line.cells), *(one[1] for one in split if one)}
        if meanings.intersection(_TRICKS):
            return None
        found = found or (line if Meaning.BID in meanings else None)
    return found


def _row_per_player(line: InputLine) -> Header | None:
    meanings = [meaning_of(text) for text in line.cells]
    if (
        Meaning.PLAYER not in meanings
        or meanings.count(Meaning.BID) != 1
        or not set(meanings) & set(_TRICKS)
    ):
        return None
    found = [(meaning, column) for column, meaning in enumerate(meanings) if meaning]
    return Header([line], columns_from(line, found))


def _one_row(line: InputLine) -> Header | None:
    for name_first in (True, False):
        split = (
            (None if meaning_of(text) else name_and_meaning(text, name_first))
            for text in line.cells
        )
        claims = [(*found, column) for column, found in enumerate(split) if found]
        if _is_a_table(claims):
            return header_from([line], claims)
    return None


def _names_above(lines: Sequence[InputLine], index: int) -> Header | None:
    """Each name stands somewhere over its own Bid, Took and Score."""
    above, line = lines[index], lines[index + 1]
    meanings = {
        c: meaning
        for c, text in enumerate(line.cells)
        if (meaning := meaning_of(text)) in OF_A_PLAYER
    }
    named = [c for c in meanings if above.text(c)]
    if list(meanings.values()).count(Meaning.BID) < 2 or len(named) < 2:
        return None
    if len(named) == len(meanings):
        claims = [(above.text(c), meaning, c) for c, meaning in meanings.items()]
    else:
        # An unnamed Tricks or Total before the first player belongs to nobody.
        first_bid = next(c for c in meanings if meanings[c] == Meaning.BID)
        first = min(named[0], first_bid)
        starts = [c for c in meanings if c >= first and meanings[c] == meanings[first]]
        claims = []
        for start, end in pairwise([*starts, len(line.cells)]):
            name = next(filter(None, map(above.text, range(start, end))), "")
            own = {meanings[c]: c for c in reversed(range(start, end)) if c in meanings}
            if name or not _is_spare(lines, index + 2, own.get(Meaning.BID)):
                claims += [(name, meaning, column) for meaning, column in own.items()]
    claims.sort(key=lambda claim: claim[2])
    return header_from([above, line], claims) if _is_a_table(claims) else None


def _is_spare(lines: Sequence[InputLine], first: int, column: int | None) -> bool:
    """Whether a column is empty down to the next header, as on a sheet ruled for more players."""
    texts = (line.text(column) for line in lines[first : first + MOST_HANDS])
    return number_in(next(filter(None, texts), "")) is None


def _names_below(line: InputLine, below: InputLine) -> Header | None:
    """Bids stands over all the names, and then Tricks over them again."""
    claims, meaning = [], None
    for column, name in enumerate(below.cells):
        meaning = meaning_of(line.text(column)) if line.text(column) else meaning
        if meaning in OF_A_PLAYER and name and (len(name) == 1 or not meaning_of(name)):
            claims.append((name, meaning, column))
    if any(number_in(name) is not None for name, _meaning, _column in claims) or not _is_a_table(
        claims
    ):
        return None
    return header_from([line, below], claims)


def _pairs(lines: Sequence[InputLine], index: int) -> Header | None:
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
        meaning, split = meaning_of(text), name_and_meaning(text, True)
        if column in paired and text and meaning not in (Meaning.DATE, Meaning.GAME, Meaning.HAND):
            name = text
            claims += [(name, Meaning.BID, column), (name, Meaning.TRICKS, column)]
        elif meaning in SCORES and name:
            claims.append((name, meaning, column))
        elif split and split[1] in SCORES:
            claims.append((*split, column))
    return header_from([line], claims) if _is_a_table(claims) else None


def _paired(line: InputLine) -> set[int]:
    return {
        column
        for column, text in enumerate(line.cells)
        if PAIR.fullmatch(text) or PAIR_AS_DATE.fullmatch(text)
    }


def _is_a_table(claims: list[Claim]) -> bool:
    meanings = [meaning for _name, meaning, _column in claims]
    return meanings.count(Meaning.BID) >= 2 and any(meaning in _TRICKS for meaning in meanings)
