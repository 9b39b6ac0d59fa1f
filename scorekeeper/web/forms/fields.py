"""The base form, and WTForms' fields adapted to read typed text as the core does."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from flask_wtf import FlaskForm
from wtforms import DateField, Field, IntegerField, StringField
from wtforms.validators import Optional
from wtforms.widgets import TextInput

from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import Text, _
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal


class Form(FlaskForm):
    """A field that isn't sent keeps its default."""

    class Meta:
        csrf = False  # CSRFProtect has checked the token before any view runs.

    def __init__(self, **sources: Any) -> None:
        """Filled from the request, if it is a POST. FlaskForm's own signature has no types."""
        super().__init__(**sources)  # type: ignore[no-untyped-call]

    def check(self) -> None:
        """Validate every field, and raise the first error as a Refusal."""
        self.validate()
        for field in self:
            if field.errors:
                label, problem = field.label.text, field.errors[0]
                raise Refusal(_("{label}: {problem}", label=label, problem=problem))


AForm = TypeVar("AForm", bound=type[Form])


def with_fields(fields: Mapping[str, Field]) -> Callable[[AForm], AForm]:
    """A class decorator that adds generated fields to a form."""

    def add(form: AForm) -> AForm:
        for name, field in fields.items():
            setattr(form, name, field)
        return form

    return add


def required(field: Field) -> Any:
    """The field's data, or a Refusal if it has none.

    It is not a validator, because whether a field is needed often depends on the other answers.
    """
    if field.data is None:
        raise Refusal(_("{label}: this needs an answer.", label=field.label.text))
    return field.data


def shown_text(field: Any) -> str:
    """The text that a field puts on the page. `_value` is WTForms' documented hook for it."""
    return str(field._value())


def stripped(text: str | None) -> str | None:
    """A filter that removes the spaces around a text, and turns an empty one into None."""
    return (text or "").strip() or None


@contextmanager
def refusal_as_field_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


class Signed(IntegerField):
    """A whole number, perhaps with the true minus sign that our pages print. Empty is None."""

    # A browser's number box would drop text that it can't read, where we keep and explain it.
    widget = TextInput()

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            with refusal_as_field_error():
                self.data = whole_number(valuelist[0]) if valuelist[0].strip() else None


class Number(Signed):
    """A whole number typed on a phone's number pad, which has no minus key."""

    def __init__(self, label: Text, **kwargs: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "numeric"}, **kwargs)


class Day(DateField):
    """An optional date, whose error quotes what was typed."""

    validators = (Optional(),)

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            typed = valuelist[0].strip()
            self.invalid_value_message = _(
                "{text} isn't a day such as 2024-12-25.", text=quoted(typed)
            )
            self.strptime_format = ["%Y-%m-%d", "%Y%m%d"]
            super().process_formdata([typed])


class Parsed(StringField):
    """A line of text that the core parses, such as a list of hands. Empty is None."""

    data: Any

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        raise NotImplementedError

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            typed = valuelist[0].strip()
            with refusal_as_field_error():
                self.data = self.read(typed) if typed else None

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.write(self.data)


class Repeated(Field):
    """Text boxes that share a name. Empty ones are kept, so the form comes back as it was sent."""

    data: list[str]

    def process_data(self, value: list[str] | None) -> None:
        self.data = list(value or [])

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = valuelist
