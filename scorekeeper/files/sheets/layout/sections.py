"""Cuts a tab into parts at its headers, and each part into the drafts of its games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, repeat, zip_longest

from scorekeeper.files.sheets.cells import InputLine
from scorekeeper.files.sheets.layout.across import Turned, across_at, could_start
from scorekeeper.files.sheets.layout.columns import Claim, Header, UnclearHeader
from scorekeeper.files.sheets.layout.draft import Draft, counted_in, is_figures, shape_of
from scorekeeper.files.sheets.layout.guess import first_hand_in, guessed_roles
from scorekeeper.files.sheets.layout.header import header_at
from scorekeeper.files.sheets.layout.headings import OF_A_PLAYER, Meaning
from scorekeeper.files.sheets.layout.long import long_drafts
from scorekeeper.files.sheets.layout.outcomes import settle_outcomes
from scorekeeper.files.sheets.layout.roles import Roles, UnknownColumns, answered
from scorekeeper.files.sheets.layout.skipped import leave_out_skipped
from scorekeeper.files.sheets.layout.summary import (
    Block,
    absorb,
    are_standings,
    blocks_in,
    read_summary,
)
from scorekeeper.files.sheets.layout.wide import wide_drafts
from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.refusal import Refusal

NO_HEADER = lazy(
    "No header was found that says whose bids and tricks these are. Give a row for each hand "
    "under headings such as “Ann bid” and “Ann took”, or cells such as 2/3 under each name, or "
    "a row for each player and hand under “Player”, “Hand”, “Bid” and “Took”."
)
_ROWS_SHOWN = 6
# How far from the top, or from another like it, a sheet whose hands run across is looked for.
_NEAR = 20


@dataclass
class Section:
    header: Header
    captions: list[InputLine]
    lines: list[InputLine] = field(default_factory=list)
    turned: Turned | None = None
    """Its hands, if they run across. Then its lines are only what follows them."""
    warnings: list[str] = field(default_factory=list)


def drafts_in(lines: Sequence[InputLine], roles: Roles | None = None) -> Iterator[Draft]:
    """Raises UnknownColumns for a header that is only half understood."""
    parts = parts_of(lines, roles)
    held: list[Draft] = []
    for part, following in zip_longest(parts, parts[1:]):
        drafts: Iterable[Draft] = _drafts_of(part, held)
        yield from held
        # A part in another layout may only sum this one up, so these wait for it.
        if following and not following.header.is_like(part.header):
            held = list(drafts)
        else:
            held = []
            yield from drafts


def _drafts_of(part: Section, above: list[Draft]) -> Iterable[Draft]:
    """The part's games, without those that only sum up the games above it."""
    if not above:
        return _read(part)
    if len(above[-1].hands) > 1 and are_standings(part.header, part.lines):
        read_summary(above[-1], [*part.header.lines, *part.lines])
        return []
    drafts = list(_read(part))
    earlier = chain(above[-len(drafts) :], repeat(above[-1]))
    return [draft for draft, game in zip(drafts, earlier, strict=False) if not absorb(game, draft)]


def _read(part: Section) -> Iterator[Draft]:
    header, captions = part.header, part.captions
    read = wide_drafts if header.players else long_drafts
    message = _("This row has numbers but no header above it, and was passed over.")
    warnings = [line.locate(message) for line in captions[:3] if _numbers(line) > 3]
    warnings += part.warnings
    if part.turned:
        blocks = [Block(part.turned.hands, [line for line in part.lines if _numbers(line)])]
        warnings += part.turned.warnings
    else:
        blocks = blocks_in(header, part.lines)
    for block in blocks:
        next_captions = _take_captions(block.lines) if block is not blocks[-1] else []
        for draft, is_last in _marking_the_last(read(header, block.lines, captions), block, header):
            leave_out_skipped(draft)
            settle_outcomes(draft, header)
            if is_last:
                read_summary(draft, block.summary)
                draft.totals = draft.totals or header.totals
            draft.unread = list(header.unread.values())
            draft.warnings, warnings = warnings + draft.warnings, []
            yield draft
        captions = next_captions


def _marking_the_last(
    drafts: Iterator[Draft], block: Block, header: Header
) -> Iterator[tuple[Draft, bool]]:
    """Only reads ahead where the last game has more to learn."""
    if not (block.summary or header.totals):
        return ((draft, False) for draft in drafts)
    return ((draft, not later) for draft, later in pairwise(chain(drafts, [None])) if draft)


def ask_about(tabs: Sequence[Sequence[InputLine]], roles: Roles | None = None) -> Refusal:
    """What to raise about a file in which no game was found: a question, if it has any figures."""
    for tab in (tab for tab in tabs if roles and tab[0].tab == roles.tab):
        return _question(_("No bids were found in those columns."), tab, roles=roles)
    if any(map(parts_of, tabs)):
        return Refusal(_("The file has a header, but no bids under it."))
    if not tabs:
        return Refusal(str(NO_HEADER))
    return _question(str(NO_HEADER), _fullest(tabs))


def ask_anyway(tabs: Sequence[Sequence[InputLine]], roles: Roles | None) -> UnknownColumns:
    """The question about a file that was read, filled in with how it was read."""
    tab = next((tab for tab in tabs if roles and tab[0].tab == roles.tab), _fullest(tabs))
    claims: Sequence[Claim] = ()
    with suppress(Refusal):
        for part in _by_headings(tab)[:1]:
            if not part.turned:
                tab, claims = tab[tab.index(part.header.lines[0]) :], part.header.claims
    asked = _question(_("Say what each column is."), tab, claims, roles)
    if not isinstance(asked, UnknownColumns):
        raise Refusal(_("This file has no columns to ask about."))
    return asked


def _fullest(tabs: Sequence[Sequence[InputLine]]) -> Sequence[InputLine]:
    return max(tabs, key=lambda tab: sum(map(_numbers, tab[:_NEAR])))


def _question(
    message: str,
    lines: Sequence[InputLine],
    claims: Sequence[Claim] = (),
    roles: Roles | None = None,
) -> Refusal:
    if (first := first_hand_in(lines)) is None:
        return Refusal(message)
    rows = lines[max(0, first - _ROWS_SHOWN) : first + _ROWS_SHOWN]
    return UnknownColumns(message, rows, roles or guessed_roles(lines, first, claims))


def parts_of(lines: Sequence[InputLine], roles: Roles | None = None) -> list[Section]:
    if not lines or not roles:
        return _by_headings(lines)
    if roles.tab == lines[0].tab:
        return _by_roles(lines, roles)
    with suppress(UnknownColumns):
        if parts := _by_headings(lines):
            return parts
    first = first_hand_in(lines)
    if first is None or len(lines[first].cells) <= max(roles.columns, default=0):
        return []
    return _by_roles(lines, replace(roles, first_row=lines[first].number), is_borrowed=True)


def _by_roles(lines: Sequence[InputLine], roles: Roles, is_borrowed: bool = False) -> list[Section]:
    above = [line for line in lines if line.number < roles.first_row]
    body = lines[len(above) :]
    try:
        found = answered(roles, above[-1:], body)
    except Refusal as refusal:
        raise _question(str(refusal), lines, roles=roles) from None
    if isinstance(found, Turned):
        return [Section(found.header, above, turned=found)]
    parts = [Section(found, above[:-1])]
    for line, below in pairwise([*body, body[-1]]):
        if not above or line.cells != above[-1].cells:
            parts[-1].lines.append(line)
        elif not _carries_on(found, found, below):
            parts.append(Section(found, _take_captions(parts[-1].lines)))
    if is_borrowed and found.players:
        message = _("This tab was read with the columns and names that you gave for another.")
        parts[0].warnings.append(lines[0].locate(message))
    return parts


def _by_headings(lines: Sequence[InputLine]) -> list[Section]:
    parts: list[Section] = []
    above: list[InputLine] = []
    index = 0
    while index < len(lines):
        line, loose = lines[index], parts[-1].lines if parts else above
        is_near = len(loose) < _NEAR and (not parts or parts[-1].turned)
        turned = across_at(lines, index) if is_near or could_start(line) else None
        header = turned.header if turned else _header_at(lines, index, parts)
        if header is None:
            loose.append(line)
            index += 1
            continue
        index += turned.length if turned else len(header.lines)
        is_repeated = parts and not turned and index < len(lines)
        if is_repeated and _carries_on(parts[-1].header, header, lines[index]):
            continue
        captions = _take_captions(loose) if parts else above
        parts.append(Section(header, captions, turned=turned))
    return parts


def _header_at(lines: Sequence[InputLine], index: int, above: list[Section]) -> Header | None:
    """None, too, for the header above if it is repeated with a heading spoilt."""
    if _numbers(lines[index]) >= 3:
        return None
    before = above[-1].header if above and not above[-1].turned else None
    try:
        header = header_at(lines, index)
    except UnclearHeader as doubt:
        if before and _is_spoilt(before, doubt.claims, lines, index):
            return None
        raise _question(str(doubt), lines[index:], doubt.claims) from None
    if header and before and not header.has(Meaning.TRICKS):
        return None if _is_spoilt(before, header.claims, lines, index) else header
    return header


def _is_spoilt(
    before: Header, claims: Sequence[Claim], lines: Sequence[InputLine], index: int
) -> bool:
    """Whether headings say nothing new of the players, and the tricks stand where they stood."""
    old, new = ({c for c in some if c.meaning in OF_A_PLAYER} for some in (before.claims, claims))
    tricks = [claim.column for claim in old if claim.meaning == Meaning.TRICKS]
    first = index + len(before.lines)
    below = (line.text(column) for line in lines[first : first + 1] for column in tricks)
    return new <= old and any(map(is_figures, below))


def _take_captions(lines: list[InputLine]) -> list[InputLine]:
    """Remove the short rows of text from a part's end: they are the next part's title."""
    captions: list[InputLine] = []
    while lines and sum(map(bool, lines[-1].cells)) < 3 and _numbers(lines[-1]) <= 1:
        # Several rows of a word and a number are standings.
        if _numbers(lines[-1]) and len(lines) > 1 and shape_of(lines[-1]) == shape_of(lines[-2]):
            break
        captions.append(lines.pop())
    return captions


def _numbers(line: InputLine) -> int:
    return sum(map(is_figures, line.cells))


def _carries_on(before: Header, header: Header, first: InputLine) -> bool:
    """Whether a header is only repeated, as at the top of a page."""
    if not before.is_like(header):
        return False
    if not header.players:
        return Meaning.HAND in header.shared
    number = counted_in(first.text(header.shared.get(Meaning.HAND))) or 0
    return number > 1 and Meaning.CARDS in header.shared
