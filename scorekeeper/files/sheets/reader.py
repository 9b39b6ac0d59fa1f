"""Turns a draft into a game, working out its scoring, rules, date and place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from math import ceil
from typing import Any

from scorekeeper.files.gamefile.reading import Reading
from scorekeeper.files.sheets.cells import ImportProblem, InputLine, Mend, located
from scorekeeper.files.sheets.dates import AmbiguousDate, day_comes_first, day_in
from scorekeeper.files.sheets.game_builder import build, has_suit
from scorekeeper.files.sheets.layout.draft import Draft
from scorekeeper.files.sheets.layout.headings import Meaning
from scorekeeper.files.sheets.layout.roles import Roles
from scorekeeper.files.sheets.numbers import Played, played_hands
from scorekeeper.files.sheets.remarks import (
    assumptions,
    chosen_scoring,
    doubts,
    found_scoring,
    why_no_scoring,
)
from scorekeeper.files.sheets.scores import Judge, is_enough
from scorekeeper.files.sheets.slips import slips
from scorekeeper.game.details import Details, typed_details
from scorekeeper.game.sheet import sheet_from
from scorekeeper.language import formats
from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.rules.refusal import Refusal


@dataclass(frozen=True)
class Answers:
    """What the person who brought a file has said about it."""

    preset: str | None = None
    rules: Agreement | None = None
    """The rules to use where the file gives none. With a preset, these are its rules."""
    points: Mapping[str, Any] = field(default_factory=dict)
    """The rules for points and winning to use where the file gives none."""
    scoring: Finding | None = None
    """A scoring to use even if the file's scores follow another."""
    as_written: bool = False
    """Whether the file's own points count, even those that its scoring doesn't give."""
    mends: Mapping[str, str] = field(default_factory=dict)
    days: Mapping[int, str] = field(default_factory=dict)
    """Typed dates, by the game's place in the file, from 1. An empty one stays unknown."""
    day_first: bool | None = None
    code_page: str | None = None
    roles: Roles | None = None
    """What each column is, where the headings don't say."""


class WhichScoring(Refusal):
    """The file doesn't show its scoring, so somebody must be asked."""

    def __init__(self, message: str, has_points: bool) -> None:
        super().__init__(message)
        self.has_points = has_points
        """Whether keeping the points as written is an answer too."""


class Reader:
    def __init__(self, answers: Answers, tabs: Sequence[Sequence[InputLine]]) -> None:
        self.answers = answers
        self.rules = replace(answers.rules or Agreement(), **answers.points)
        self.stated = Finding(self.rules.scoring, self.rules.zero_bonus)
        self.judge = Judge([self.stated])
        self.day_first = answers.day_first
        if self.day_first is None:
            texts = {text for tab in tabs for line in tab for text in line.cells}
            self.day_first = day_comes_first(texts | {tab[0].title for tab in tabs})
        self.met_ambiguous_date = False
        self.game_number = 0
        """The place in the file of the game that is being read, from 1."""

    def read(self, draft: Draft) -> Reading | None:
        """The draft's game, or None if it has no bids."""
        hands = played_hands(draft)
        if not any(hand.bids for hand in hands):
            return None
        self.game_number += 1
        finding, remarks = self._scoring(draft, hands)
        agreement = self._agreement(draft, hands, finding)
        sheet = sheet_from(record := build(draft.names, hands, agreement))
        warnings = [*draft.warnings, *doubts(sheet, hands), *slips(sheet, hands, draft.totals)]
        remarks += assumptions(draft, sheet, self.rules)
        when = self._details(draft, warnings)
        if when.day and not draft.first(Meaning.DATE):
            remarks.append(
                _("The date, {date}, is taken from the sheet's title.", date=formats.day(when.day))
            )
        return Reading(record.game.after(*record.facts), warnings, when, remarks)

    def _scoring(self, draft: Draft, hands: list[Played]) -> tuple[Finding, list[str]]:
        if chosen := self.answers.scoring:
            return chosen, [chosen_scoring(chosen)]
        verdict = self.judge.verdict(hands, draft.totals)
        if verdict and is_enough(verdict):
            return verdict.finding, list(found_scoring(verdict))
        if self.answers.rules or self.answers.points:
            return self.stated, [chosen_scoring(self.stated)]
        raise WhichScoring(hands[0].draft.line.locate(why_no_scoring(verdict)), bool(verdict))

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
            deck=rules.deck if fits else ONE_DECK * ceil(needed / ONE_DECK),
            schedule=schedule,
            scoring=finding.scoring,
            zero_bonus=finding.zero_bonus,
            # Once is a slip. More often, the table had no such rule.
            hook=rules.hook and (adding_up < 2 or self.answers.rules is not None),
        )

    def _details(self, draft: Draft, warnings: list[str]) -> Details:
        day, place = self._day(draft, warnings), draft.first(Meaning.PLACE)
        try:
            return typed_details(day, place.text if place and not place.text.isdigit() else "")
        except Refusal as refusal:
            assert place
            raise ImportProblem(place.locate(refusal), [Mend(place, _("The place"))]) from None

    def _day(self, draft: Draft, warnings: list[str]) -> date | None:
        stated = draft.first(Meaning.DATE)
        above = (line.cell(c) for line in draft.captions[:5] for c in range(len(line.cells)))
        tab = draft.hands[0].line.title
        titles = [
            *((cell.where, cell.text) for cell in above),
            (_("Tab {title}", title=quoted(tab)), tab),
        ]
        titles = [(where, text) for where, text in titles if not text.isdigit()]
        for where, text in [(stated.where, stated.text)] if stated else titles:
            try:
                if day := day_in(text, self.day_first):
                    return day
            except AmbiguousDate as doubt:
                self.met_ambiguous_date = True
                warnings.append(located(where, doubt))
                return None
        if stated:
            message = _("{typed} isn't a date, and is left out.", typed=quoted(stated.text))
            warnings.append(stated.locate(message))
        return None
