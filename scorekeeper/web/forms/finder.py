"""The example hands of "Find our scoring"."""

from dataclasses import astuple, dataclass
from itertools import zip_longest

from scorekeeper.rules.infer_scoring import (
    FIRST_QUESTIONS,
    FURTHER_QUESTIONS,
    Answer,
    Finding,
    PlayedBid,
)
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import Form, Repeated

MOST_EXAMPLES = 60


@dataclass(frozen=True)
class Example:
    """One row, as it was typed."""

    cards: str = ""
    bid: str = ""
    tricks: str = ""
    points: str = ""

    def outcome(self) -> PlayedBid:
        if not (self.cards and self.bid and self.tricks):
            raise Refusal("Fill in the cards, the bid and the tricks.")
        return PlayedBid(*map(whole_number, (self.cards, self.bid, self.tricks)))

    def guess(self, finding: Finding) -> int | None:
        try:
            return self.outcome().under(finding.full_scoring)
        except Refusal:
            return None


class FinderForm(Form):
    example_cards = Repeated()
    example_bid = Repeated()
    example_tricks = Repeated()
    example_points = Repeated()

    @property
    def rows(self) -> list[Example]:
        rows = zip_longest(*(field.data[:MOST_EXAMPLES] for field in self), fillvalue="")
        return [Example(*(text.strip() for text in row)) for row in rows]

    def examples(self, has_finding: bool) -> list[Example]:
        """Four at first. Once there is a scoring to check, the others, and room for one's own."""
        rows = [row for row in self.rows if row != Example()]
        questions = FIRST_QUESTIONS + FURTHER_QUESTIONS if has_finding else FIRST_QUESTIONS
        rows += [Example(*map(str, astuple(question))) for question in questions[len(rows) :]]
        return [*rows, *[Example()] * 2 * has_finding][:MOST_EXAMPLES]

    def answers(self) -> list[Answer]:
        answers = []
        for number, row in enumerate(self.rows, start=1):
            try:
                answers += [(row.outcome(), whole_number(row.points))] if row.points else []
            except Refusal as refusal:
                raise Refusal(f"Example {number}: {refusal}") from None
        return answers
