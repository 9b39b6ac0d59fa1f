"""Fields that keep what was typed, and refuse it in the core's words."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask_wtf import FlaskForm
from wtforms import Field

from scorekeeper.language.formats import quoted
from scorekeeper.language.messages import Text
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked the token before any view runs.

    def __init__(self, **sources: Any) -> None:
        """Filled from the request, if it is a POST. FlaskForm's own signature has no types."""
        super().__init__(**sources)  # type: ignore[no-untyped-call]

    def typed(self) -> "dict[str, Typed]":
        return {field.name: field for field in self if isinstance(field, Typed)}

    def check(self) -> None:
        """Refuse with the first mistake. Each field keeps its own, to show beside it."""
        self.validate()
        for field in self:
            for error in field.errors:
                raise Refusal(f"{field.label.text}: {error}")


AForm = TypeVar("AForm", bound=type[Form])


def with_fields(fields: Mapping[str, Field]) -> Callable[[AForm], AForm]:
    """For a form with more fields of one kind than are worth writing out."""

    def add(form: AForm) -> AForm:
        for name, field in fields.items():
            setattr(form, name, field)
        return form

    return add


class Typed(Field):
    """One line of text. A field that isn't sent keeps its default, and an empty one is None."""

    data: Any
    control = "text"

    def read(self, text: str) -> Any:
        return text

    def write(self, value: Any) -> str:
        return str(value)

    @property
    def text(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.write(self.data)

    @property
    def value(self) -> Any:
        """The data of a field that can't be left empty."""
        if self.data is None:
            raise Refusal(f"{self.label.text}: this needs an answer.")
        return self.data

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            try:
                self.data = self.read(valuelist[0].strip()) if valuelist[0].strip() else None
            except Refusal as refusal:
                raise ValueError(str(refusal)) from None


class Number(Typed):
    control = "number"

    def read(self, text: str) -> int:
        return whole_number(text)


class Signed(Number):
    """A phone's number pad has no minus key, so this asks for the whole keyboard."""

    control = "text"


class Choice(Typed):
    """One of some values, each with the sentence that offers it."""

    control = "select"

    def __init__(
        self, label: str, options: Mapping[Any, Text] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(label, **kwargs)
        self.options = dict(options or {})

    def offer(self, options: Mapping[Any, Text], chosen: Any = None) -> None:
        """Options that depend on the game. One is chosen, unless the request has a choice."""
        self.options = dict(options)
        if not self.raw_data:
            self.data = chosen

    def write(self, value: Any) -> str:
        return "" if value is None else str(value).lower()

    def read(self, text: str) -> Any:
        for value in self.options:
            if self.write(value) == text.lower():
                return value
        raise Refusal(f"{quoted(text)} isn't one of the choices.")

    def process_formdata(self, valuelist: list[str]) -> None:
        default = self.data
        super().process_formdata(valuelist)
        if self.data is None and None not in self.options:
            self.data = default


class NumberChoice(Choice):
    """Offers the usual values, and takes any number for the core to judge."""

    def read(self, text: str) -> Any:
        return whole_number(text) if text.lstrip("+-").isdigit() else super().read(text)


class Repeated(Field):
    """Boxes of one name. Empty ones are kept, so that the form comes back as it was sent."""

    data: list[str]

    def process_data(self, value: list[str] | None) -> None:
        self.data = list(value or [])

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = valuelist
