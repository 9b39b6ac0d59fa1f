"""When and where a game was played, and which days the statistics are for."""

from datetime import date

from scorekeeper.game.details import Details, check_year, typed_details
from scorekeeper.language.formats import quoted
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.tallies import Period
from scorekeeper.web.forms.fields import Form, Number, Typed


class Day(Typed):
    control = "date"

    def read(self, text: str) -> date:
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise Refusal(f"{quoted(text)} isn't a day such as 2024-12-25.") from None


class DetailsForm(Form):
    day = Day("Date")
    place = Typed("Place")
    note = Typed("Note")

    def details(self) -> Details:
        self.check()
        return typed_details(self.day.value, self.place.text, self.note.text)


class PeriodForm(Form):
    year = Number("Year")
    since = Day("From")
    until = Day("To")

    def period(self) -> Period:
        self.check()
        if (year := self.year.data) is not None:
            check_year(year)
            return Period(date(year, 1, 1), date(year, 12, 31))
        period = Period(self.since.data or date.min, self.until.data or date.max)
        if period.first_day > period.last_day:
            raise Refusal("The first day is after the last. Swap them.")
        return period
