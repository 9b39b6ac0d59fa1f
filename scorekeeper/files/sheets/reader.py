"""A draft into a game, with an account of all that had to be worked out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from scorekeeper.files.gamefile.reading import Reading
from scorekeeper.files.sheets.cells import Fault, Line, Mend
from scorekeeper.files.sheets.dates import EitherWay, day_comes_first, day_in
from scorekeeper.files.sheets.game_builder import build, has_suit
from scorekeeper.files.sheets.layout.draft import Draft
from scorekeeper.files.sheets.layout.headings import Role
from scorekeeper.files.sheets.numbers import Played, played_hands
from scorekeeper.files.sheets.scores import Judge, Verdict, is_enough
from scorekeeper.files.sheets.slips import slips
from scorekeeper.game.checks.mishaps import broken_limits
from scorekeeper.game.details import Details, typed_details
from scorekeeper.game.sheet import Sheet, sheet_from
from scorekeeper.language.formats import count, listed, quoted
from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import name_of
from scorekeeper.wording import entries
from scorekeeper.wording.mishaps import broken_limit
from scorekeeper.wording.scoring import scoring_sentences


@dataclass(frozen=True)
class Answers:
    """What the person who brought a file has said about it."""

    preset: str | None = None
    rules: Agreement | None = None
    """For whatever the file leaves out. A preset stands for its rules here."""
    points: Mapping[str, Any] = field(default_factory=dict)
    """Only the rules for points and winning, likewise."""
    scoring: Finding | None = None
    """Holds even against the file's own scores."""
    mends: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    code_page: str | None = None


class WhichScoring(Refusal):
    """The file doesn't show its scoring, so somebody must be asked."""


class Reader:
    def __init__(self, answers: Answers, tabs: Sequence[Sequence[Line]]) -> None:
        self.answers = answers
        self.rules = replace(answers.rules or Agreement(), **answers.points)
        self.stated = Finding(self.rules.scoring, self.rules.zero_bonus)
        self.judge = Judge([self.stated])
        self.day_first = answers.day_first
        if self.day_first is None:
            texts = {text for tab in tabs for line in tab for text in line.cells}
            self.day_first = day_comes_first(texts | {tab[0].title for tab in tabs})
        self.met_ambiguous_date = False

    def read(self, draft: Draft) -> Reading | None:
        """Nothing, for a sheet that was ruled but never played on."""
        hands = played_hands(draft)
        if not any(hand.bids for hand in hands):
            return None
        finding, remarks = self._scoring(draft, hands)
        agreement = self._agreement(draft, hands, finding)
        sheet = sheet_from(record := build(draft.names, hands, agreement))
        warnings = [*draft.warnings, *_doubts(sheet, hands), *slips(sheet, hands, draft.totals)]
        remarks += _assumptions(draft, sheet, self.rules)
        when = self._details(draft, warnings)
        if when.day and not draft.first(Role.DATE):
            remarks.append(f"The date, {when.day}, is taken from the sheet's title.")
        return Reading(record.game.after(*record.facts), warnings, when, remarks)

    def _scoring(self, draft: Draft, hands: list[Played]) -> tuple[Finding, list[str]]:
        if chosen := self.answers.scoring:
            return chosen, [f"Scored as you chose, by {_told(chosen)}"]
        verdict = self.judge.verdict(hands, draft.totals)
        if verdict and is_enough(verdict):
            return verdict.finding, list(_account(verdict))
        if self.answers.rules or self.answers.points:
            return self.stated, [f"Scored as you chose, by {_told(self.stated)}"]
        why = "has no scores to show its scoring"
        if verdict:
            why = (
                f"has scores that follow no scoring we can find: the nearest, "
                f"{_name(verdict.finding)}, gives {verdict.agreeing} of {verdict.scores}"
            )
        raise WhichScoring(f"{hands[0].draft.line.where}: The game that starts here {why}.")

    def _agreement(self, draft: Draft, hands: list[Played], finding: Finding) -> Agreement:
        rules, schedule = self.rules, tuple(hand.cards for hand in hands)
        players = max(len(hand.bids) for hand in hands) if hands[0].is_whole else len(draft.names)
        needed = max(schedule) * players
        fits = isinstance(rules.deck, int) and rules.deck >= needed
        if isinstance(rules.schedule, tuple) and rules.schedule[: len(schedule)] == schedule:
            schedule = rules.schedule
        adding_up = sum(hand.is_whole and sum(hand.bids.values()) == hand.cards for hand in hands)
        notes_trumps = any(h.cards * players == ONE_DECK and has_suit(h) for h in hands)
        return replace(
            rules,
            full_deck_trump="noted" if notes_trumps else rules.full_deck_trump,
            deck=rules.deck if fits else ONE_DECK * -(-needed // ONE_DECK),
            schedule=schedule,
            scoring=finding.scoring,
            zero_bonus=finding.zero_bonus,
            # Once is a slip. More often, the table had no such rule.
            hook=rules.hook and (adding_up < 2 or self.answers.rules is not None),
        )

    def _details(self, draft: Draft, warnings: list[str]) -> Details:
        day, place = self._day(draft, warnings), draft.first(Role.PLACE)
        try:
            return typed_details(day, place.text if place and not place.text.isdigit() else "")
        except Refusal as refusal:
            assert place
            raise Fault(f"{place.where}: {refusal}", [Mend(place, "The place")]) from None

    def _day(self, draft: Draft, warnings: list[str]) -> date | None:
        stated = draft.first(Role.DATE)
        above = (line.cell(c) for line in draft.captions[:5] for c in range(len(line.cells)))
        tab = draft.hands[0].line.title
        titles = [*((cell.where, cell.text) for cell in above), (f"Tab {quoted(tab)}", tab)]
        titles = [(where, text) for where, text in titles if not text.isdigit()]
        for where, text in [(stated.where, stated.text)] if stated else titles:
            try:
                if day := day_in(text, self.day_first):
                    return day
            except EitherWay as doubt:
                self.met_ambiguous_date = True
                warnings.append(f"{where}: {doubt}, so the date is left out.")
                return None
        if stated:
            warnings.append(f"{stated.where}: {quoted(stated.text)} isn't a date, and is left out.")
        return None


def _name(finding: Finding) -> str:
    name = name_of(finding.scoring)
    return f"the scoring “{name}”" if name else "a scoring of the table's own"


def _told(finding: Finding) -> str:
    return f"{_name(finding)}. {' '.join(scoring_sentences(finding.full_scoring))}"


def _account(verdict: Verdict) -> Iterator[str]:
    share = "All" if verdict.agreeing == verdict.scores else f"{verdict.agreeing} of the"
    yield f"{share} {count(verdict.scores, 'score')} follow {_told(verdict.finding)}"
    rivals = {name_of(one.scoring) for one in verdict.rivals} - {name_of(verdict.finding.scoring)}
    if names := sorted(filter(None, rivals)):
        yield f"They fit {listed(f'“{name}”' for name in names)} just as well."


def _assumptions(draft: Draft, sheet: Sheet, rules: Agreement) -> Iterator[str]:
    if not draft.first(Role.DEALER):
        yield f"The file names no dealer, so {sheet.names[sheet.first_dealer]} deals first."
    if not draft.first(Role.CARDS):
        yield "The file doesn't give the cards, so each hand has as many as its tricks."
    if any(one.bid.column == one.tricks.column for one in draft.hands[0].said.values()):
        yield "A cell such as 2/3 is read as a bid of 2 and 3 tricks taken."
    if rules.hook and not sheet.rules.hook:
        yield "The bids add up to the cards in several hands, so the dealer may bid anything."
    if draft.unread:
        yield f"Columns passed over: {listed(map(quoted, draft.unread[:12]))}."


def _doubts(sheet: Sheet, hands: list[Played]) -> Iterator[str]:
    for note in sheet.notes:
        where = hands[note.hand - 1].draft.line.where
        yield f"{where}: Read as a change at the table. {entries.noted(sheet.names, note)}."
    for index, (hand, row) in enumerate(zip(hands, sheet.rows, strict=False)):
        broken = broken_limits(sheet.record.hands[: index + 1], sheet.names, sheet.rules)
        faults = [broken_limit(limit) for limit in broken]
        if not row.counts:
            faults.append("It isn't counted, because the game was already won.")
        if Role.CARDS not in hand.draft.shared and 0 < index < len(hands) - 1:
            before, after = hands[index - 1].cards, hands[index + 1].cards
            if abs(before - after) == 2 and hand.cards != (before + after) // 2:
                faults.append(
                    f"Its tricks add up to {hand.cards}, between hands of {before} and {after}."
                )
        yield from (f"{hand.draft.line.where}, hand {index + 1}: {fault}" for fault in faults)
