"""Reads a column that only says whether a bid was made: ticks, crosses, blanks and words."""

from scorekeeper.files.sheets.cells import Cell, number_in
from scorekeeper.files.sheets.layout.columns import Header, outcome_in
from scorekeeper.files.sheets.layout.draft import Draft, DraftHand, Said, counted_in
from scorekeeper.files.sheets.layout.headings import CROSSES, Meaning, flag_in
from scorekeeper.language.messages import _


def settle_outcomes(draft: Draft, header: Header) -> None:
    """Gives each mark the text yes or no, which only its whole column can tell."""
    if header.may_count_tricks and _count_tricks(draft):
        for said in (said for hand in draft.hands for said in hand.said.values()):
            said.tricks, said.made = said.made, None
        return
    for heading in (Meaning.MADE, Meaning.MISSED):
        if header.has(heading):
            _settle(draft, heading)


def _count_tricks(draft: Draft) -> bool:
    """Whether the numbers under Made are tricks: more than a yes, or as many as the cards."""
    fits = []
    for hand in draft.hands:
        made = [number_in(said.made.text) or 0 for said in hand.said.values() if said.made]
        bids = [said.numbers[0] or 0 for said in hand.said.values()]
        if max(made, default=0) > 1:
            return True
        if cards := hand.shared.get(Meaning.CARDS):
            fits += [counted_in(cards.text) == sum(made)] if any(made) or any(bids) else []
        elif not hand.is_blank:
            fits.append(max(1, *bids) <= sum(made))
    # The cards can show that a few hands have slips. The bids alone can't.
    if not fits or sum(fits) < len(fits) * (0.75 if draft.first(Meaning.CARDS) else 1):
        return False
    message = _("The ones and noughts beside the bids were read as tricks, not as yes and no.")
    draft.warnings.append(draft.hands[0].line.locate(message))
    return True


def _settle(draft: Draft, heading: Meaning) -> None:
    def cell_of(said: Said) -> Cell | None:
        return said.made if heading == Meaning.MADE else said.missed

    bidding = [
        (hand, said, cell)
        for hand in draft.hands
        for said in hand.said.values()
        if (cell := cell_of(said)) and not said.is_blank
    ]
    outcomes = _outcomes({cell.text for _hand, _said, cell in bidding}, heading)
    told = set(outcomes.values())
    # Where only one kind is marked, a blank is the other.
    blank = None if len(told) == 2 else not told.pop() if told else heading == Meaning.MISSED
    last = bidding[-1][0] if bidding else None
    under_way = last if last and _is_under_way(last) else None
    if under_way and blank is not None:
        message = _("Nothing is marked in this hand, so it was read as still being played.")
        draft.warnings.append(under_way.line.locate(message))
    for hand, said, cell in bidding:
        is_unmarked = cell.is_blank and hand is not under_way
        if (made := blank if is_unmarked else outcomes.get(cell.text)) is not None:
            if heading == Meaning.MADE:
                said.made = cell._replace(text="yes" if made else "no")
            else:
                said.missed = cell._replace(text="no" if made else "yes")


def _outcomes(texts: set[str], heading: Meaning) -> dict[str, bool]:
    """Whether each text means that the bid was made."""
    crosses = {text for text in texts if text.rstrip("\ufe0f") in CROSSES}
    others = texts - crosses
    outcomes = {text: made for text in others if (made := outcome_in(text, heading)) is not None}
    flags = {flag_in(text) for text in others}
    for cross in crosses:
        is_a_mark = heading == Meaning.MISSED or cross in "xX" or False in flags
        says_yes = is_a_mark and True not in flags
        outcomes[cross] = says_yes != (heading == Meaning.MISSED)
    return outcomes


def _is_under_way(hand: DraftHand) -> bool:
    return not any(
        cell and not cell.is_blank
        for said in hand.said.values()
        for cell in (said.made, said.missed, *said.scores.values())
    )
