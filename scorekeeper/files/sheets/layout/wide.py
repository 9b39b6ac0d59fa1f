"""Makes drafts from a sheet with a row for each hand."""

from collections.abc import Iterator, Sequence

from scorekeeper.files.sheets.cells import Cell, ImportProblem, InputLine, Mend, number_in
from scorekeeper.files.sheets.layout import draft as drafting
from scorekeeper.files.sheets.layout.columns import Columns, Header
from scorekeeper.files.sheets.layout.draft import Draft, DraftHand, counted_in
from scorekeeper.files.sheets.layout.headings import SCORES, Meaning
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.schedule import MOST_HANDS


def wide_drafts(
    header: Header, lines: Sequence[InputLine], captions: list[InputLine]
) -> Iterator[Draft]:
    """A game ends at its totals, and where the game, the date or the hands start again."""
    header = _with_cards(header, lines)
    draft, marks = Draft(list(header.players), captions=captions), dict[Meaning, str]()
    between: list[InputLine] = []
    for line in lines:
        if not _is_hand(header, line):
            if totals := _totals(header, line):
                draft.totals = totals
            elif any(map(str.isdigit, line.cells)) and not _says_totals(header, line):
                draft.warnings.append(drafting.passed_over(line))
            between.append(line)
            continue
        hand = DraftHand(line, drafting.shared_in(line, header.shared), {})
        hand.said = {name: drafting.said_in(line, own) for name, own in header.players.items()}
        if _sums_up(draft, hand):
            draft.totals = _in_totals_row(header, line)
            message = _("This row has the sums of the hands above, so is no hand.")
            draft.warnings.append(line.locate(message))
            continue
        if draft.hands and _starts_again(draft, hand, marks):
            yield _in_order(draft)
            draft = Draft(list(header.players), captions=between)
        marks |= {r: hand.shared[r].text for r in (Meaning.GAME, Meaning.DATE) if r in hand.shared}
        draft.hands.append(hand)
        draft.totals, between = {}, []
        if len(draft.hands) > MOST_HANDS:
            message = ngettext(
                "A game has at most {n} hand.", "A game has at most {n} hands.", MOST_HANDS
            )
            advice = _("If these are several games, tell them apart with a Game column.")
            raise ImportProblem(line.locate(f"{message} {advice}"))
    if draft.hands:
        yield _in_order(draft)


def _is_hand(header: Header, line: InputLine) -> bool:
    if _says_totals(header, line):
        return False
    labels = [
        line.text(header.shared[r]) for r in (Meaning.HAND, Meaning.CARDS) if r in header.shared
    ]
    said = [
        line.text(own[r]) for own in header.players.values() for r in (Meaning.BID, Meaning.TRICKS)
    ]
    if any(number_in(label) is not None for label in labels):
        return True
    if not any(text[:1].isdigit() for text in said) or sum(map(bool, said)) < 2:
        return False
    is_in_pairs = all(own[Meaning.BID] == own[Meaning.TRICKS] for own in header.players.values())
    if (labels or is_in_pairs) and not any(labels):
        # Without a label, a row with one number for each player is their totals.
        return not _totals(header, line) or _has_bids_and_tricks(header, line)
    return not labels or any(counted_in(label) is not None for label in labels)


def _has_bids_and_tricks(header: Header, line: InputLine) -> bool:
    said = (drafting.said_in(line, own) for own in header.players.values())
    return sum(None not in one.numbers for one in said) >= 2


def _says_totals(header: Header, line: InputLine) -> bool:
    """Whether a row is labelled as totals. A game called Final or a note is no such label."""
    if not any(map(drafting.is_word_for_totals, line.cells)):
        return False
    if not _has_bids_and_tricks(header, line):
        words = (text for text in line.cells if text and number_in(text) is None)
        return drafting.is_word_for_totals(next(words, ""))
    first = min(column for own in header.players.values() for column in own.values())
    labels = (text for text in line.cells[:first] if not drafting.is_the_final(text))
    return any(map(drafting.is_word_for_totals, labels))


def _sums_up(draft: Draft, hand: DraftHand) -> bool:
    """Whether a row is the sum of the hands above it. Under only two, that could be chance."""
    if len(draft.hands) < 3 or _number(hand) == len(draft.hands) + 1:
        return False
    return any(said.numbers[1] for said in hand.said.values()) and all(
        (number or 0) == sum(above.said[name].numbers[part] or 0 for above in draft.hands)
        for name, said in hand.said.items()
        for part, number in enumerate(said.numbers)
    )


def _totals(header: Header, line: InputLine) -> dict[str, Cell]:
    has_words = any(text and number_in(text) is None for text in line.cells)
    return {} if has_words and not _says_totals(header, line) else _in_totals_row(header, line)


def _in_totals_row(header: Header, line: InputLine) -> dict[str, Cell]:
    def total(own: Columns) -> Cell | None:
        filled = {r: c for r, c in own.items() if number_in(line.text(c)) is not None}
        scores = [filled[meaning] for meaning in reversed(SCORES) if meaning in filled]
        # Two numbers under Bid and Took are their sums, but one alone is a score.
        lone = list(set(filled.values()))
        columns = scores or (lone if len(lone) == 1 else [])
        return line.cell(columns[0]) if columns else None

    return {name: cell for name, own in header.players.items() if (cell := total(own))}


def _with_cards(header: Header, lines: Sequence[InputLine]) -> Header:
    """Many sheets call a hand by its cards: Round 7, 6, 5."""
    if Meaning.CARDS in header.shared or Meaning.HAND not in header.shared:
        return header
    column, rounds = header.shared[Meaning.HAND], []
    for line in (line for line in lines[:MOST_HANDS] if _is_hand(header, line)):
        said = [drafting.said_in(line, own) for own in header.players.values()]
        if tricks := sum(one.numbers[1] or 0 for one in said):
            rounds.append((counted_in(line.text(column)), tricks))
    if not drafting.are_cards(rounds):
        return header
    shared = header.shared | {Meaning.CARDS: column}
    if not drafting.count_up([label for label, _tricks in rounds]):
        del shared[Meaning.HAND]
    return Header(header.lines, shared, header.players)


def _number(hand: DraftHand) -> int | None:
    return counted_in(hand.shared[Meaning.HAND].text) if Meaning.HAND in hand.shared else None


def _starts_again(draft: Draft, hand: DraftHand, marks: dict[Meaning, str]) -> bool:
    changed = {r for r, text in marks.items() if r in hand.shared and hand.shared[r].text != text}
    number = _number(hand)
    if Meaning.GAME in changed:
        return True
    if number is None:
        return bool(changed or draft.totals)
    return number == _number(draft.hands[0]) and (bool(changed) or len(draft.hands) > 1)


def _in_order(draft: Draft) -> Draft:
    numbers = [_number(hand) for hand in draft.hands]
    if sorted(number or 0 for number in numbers) == list(range(1, len(numbers) + 1)):
        draft.hands.sort(key=lambda hand: _number(hand) or 0)
    elif any(number is not None for number in numbers):
        first = 0 if numbers[0] == 0 else 1
        for due, (number, hand) in enumerate(zip(numbers, draft.hands, strict=True), start=first):
            if number != due:
                raise _out_of_order(hand, due)
    return draft


def _out_of_order(hand: DraftHand, due: int) -> ImportProblem:
    if (number := _number(hand)) is None:
        message = _("Hand {due} should come here, but this row has no number.", due=due)
    else:
        message = _(
            "Hand {due} should come here, but this row is numbered {number}.",
            due=due,
            number=number,
        )
    advice = _("Look for a row that is missing or stands twice.")
    cell = hand.shared.get(Meaning.HAND)
    mends = [Mend(cell, _("The hand's number"))] if cell else []
    return ImportProblem(hand.line.locate(f"{message} {advice}"), mends)
