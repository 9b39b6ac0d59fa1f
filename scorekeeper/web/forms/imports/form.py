"""The form under an import's preview: dates, code page, scoring, columns and retyped cells."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from flask import request
from wtforms import BooleanField, HiddenField

from scorekeeper.files.sheets.layout.roles import CHOICES, Roles, UnknownColumns
from scorekeeper.files.sheets.reader import Answers
from scorekeeper.files.text import CODE_PAGES
from scorekeeper.language.messages import lazy
from scorekeeper.rules.house import Customs
from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.web.forms.choices import Choice
from scorekeeper.web.forms.fields import Number, stripped
from scorekeeper.web.forms.imports.file_fields import (
    ColumnQuestion,
    RetypedCells,
    TypedDays,
    column_questions,
    role_fields,
    sent_roles,
)
from scorekeeper.web.forms.new_game import TicketForm
from scorekeeper.web.forms.points import PointsForm, point_values

ASKED = "asked"


class ImportForm(TicketForm, PointsForm):
    dates = Choice(
        lazy("A date such as 01/02/2024 is"),
        {
            None: lazy("Left out"),
            True: lazy("1 February: day first"),
            False: lazy("2 January: month first"),
        },
    )
    code_page = Choice(
        lazy("If the names look wrong, read the file as"),
        {None: lazy("Found by itself")} | CODE_PAGES,
    )
    as_written = BooleanField(
        lazy("Keep the points as written"),
        description=lazy("Where they differ from the scoring, the difference is an adjustment."),
    )
    first_row = Number(lazy("The hands start in row"))
    tab = Number(lazy("Tab"))
    """The tab whose columns were asked about. It is sent only with an answer."""
    offered = HiddenField(filters=[stripped])
    """The fingerprint of the scoring that the fields were filled with, or ASKED."""
    seen = HiddenField(filters=[stripped])
    """The fingerprint of the answers in the preview. Changed answers get another preview."""

    meanings = CHOICES

    def __init__(self, **sources: Any) -> None:
        super().__init__(data=point_values(Customs()), **sources)
        self.follow_the_scoring()
        # The boxes of a page of problems hold our guesses, which other columns would outdate.
        starts_again = "ask_columns" in request.form and not self.seen.data
        self.cells = RetypedCells({} if starts_again else request.form)
        self.days = TypedDays(request.form)

    @property
    def roles(self) -> Roles | None:
        return sent_roles(request.form, self.first_row.data, self.tab.data)

    @property
    def role_fields(self) -> list[tuple[str, object]]:
        return list(role_fields(self.roles)) if self.roles else []

    def column_questions(self, question: UnknownColumns) -> list[ColumnQuestion]:
        self.first_row.data = question.guess.first_row
        return list(column_questions(question))

    @property
    def is_chosen(self) -> bool:
        return self.offered.data not in (None, mark(self.point_rules()))

    def answers(self) -> Answers:
        """A scoring that was asked for fills the gaps. A changed one holds for every game."""
        self.check()
        points = self.point_rules() if self.is_chosen else {}
        overrules = points and self.offered.data != ASKED
        return Answers(
            points=points,
            scoring=Finding(points["scoring"], points["zero_bonus"]) if overrules else None,
            as_written=self.as_written.data,
            roles=self.roles,
            mends=self.cells.texts,
            days=self.days.texts,
            day_first=self.dates.data,
            code_page=self.code_page.data,
        )

    def offer(self, rules: Customs) -> None:
        """Show the scoring that was found, unless somebody has chosen one."""
        if not self.is_chosen:
            for name, value in point_values(rules).items():
                self[name].raw_data = None
                self[name].process(None, value)
            self.offered.raw_data, self.offered.data = None, mark(self.point_rules())

    def ask(self) -> None:
        self.offered.raw_data, self.offered.data = None, ASKED


def mark_of(answers: Answers) -> str:
    """A typed date is seen as it is typed, so it needs no other preview."""
    return mark(replace(answers, days={}))


def mark(value: object) -> str:
    """A fingerprint, to tell whether a value has changed since the page was shown."""
    return sha256(repr(value).encode()).hexdigest()[:16]
