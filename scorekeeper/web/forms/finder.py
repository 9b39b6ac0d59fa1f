"""The form of "Find our scoring": example hands, and what each scores."""

from dataclasses import astuple, dataclass
from itertools import zip_longest
from urllib.parse import urlencode

from scorekeeper.language.messages import _
from scorekeeper.rules.infer_scoring import (
    FIRST_QUESTIONS,
    FURTHER_QUESTIONS,
    Answer,
    Finding,
    PlayedBid,
)
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import (
    Form,
    Repeated,
)
from scorekeeper.web.forms.points import scoring_values

MOST_EXAMPLES = 60
EMPTY_ROWS = 2


@dataclass(frozen=True)
class Example:
    """One row, as it was typed."""

    cards: str = ""
    bid: str = ""
    tricks: str = ""
    points: str = ""

    def outcome(self) -> PlayedBid:
        if not (self.cards and self.bid and self.tricks):
            raise Refusal(_("Fill in the cards, the bid and the tricks."))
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
        """The rows to show. Once a scoring is found, more questions and empty rows follow."""
        rows = [row for row in self.rows if row != Example()]
        questions = FIRST_QUESTIONS + FURTHER_QUESTIONS if has_finding else FIRST_QUESTIONS
        rows += [Example(*map(str, astuple(question))) for question in questions[len(rows) :]]
        if has_finding:
            rows += [Example()] * EMPTY_ROWS
        return rows[:MOST_EXAMPLES]

    def answers(self) -> list[Answer]:
        answers = []
        for number, row in enumerate(self.rows, start=1):
            if not row.points:
                continue
            try:
                answers.append((row.outcome(), whole_number(row.points)))
            except Refusal as refusal:
                raise Refusal(
                    _("Example {number}: {problem}", number=number, problem=refusal)
                ) from None
        return answers


def finding_values(finding: Finding) -> dict[str, object]:
    """What the fields of the rules form hold for a scoring that was found."""
    return scoring_values(finding.scoring) | {"zero_bonus": finding.zero_bonus}


def finding_key(finding: Finding) -> str:
    """The value of the button that picks this scoring. It is the same in every language."""
    values = finding_values(finding).items()
    return urlencode(sorted((name, value) for name, value in values if value is not None))
