"""The base class of the forms for mishaps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wtforms import Field

from scorekeeper.game.checks.mishaps import allow
from scorekeeper.game.entries import Mishap
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import Text, lazy
from scorekeeper.store.games import StoredGame
from scorekeeper.web.forms.choices import Choice
from scorekeeper.web.forms.fields import Number, shown_text
from scorekeeper.web.forms.tap import EntryForm


class Unchanged(Exception):
    """The form came back saying what the sheet already says."""


@dataclass(frozen=True)
class Question:
    """A field as plain values, which the phone can give to the same template."""

    name: str
    label: str
    note: str
    answer: str
    options: list[tuple[str, str]] | None
    """Each value with its label. A text box has none."""
    as_radios: bool
    is_numeric: bool
    is_wrong: bool


class MishapForm(EntryForm):
    title: Text
    button: Text = lazy("Save")
    template = "game/mishap.html"
    intro: Text = ""
    shows_totals = False
    """Whether the totals before and after are shown first."""

    def __init__(self, stored: StoredGame, **sources: Any) -> None:
        super().__init__(**sources)
        self.stored = stored
        self.prepare(stored.sheet)

    def prepare(self, sheet: Sheet) -> None:
        """Fill in the choices that depend on the game."""

    def mishap(self, sheet: Sheet) -> Mishap:
        raise NotImplementedError

    def move(self, sheet: Sheet) -> list[Mishap]:
        return [allow(sheet, self.mishap(sheet))]

    def page_values(self) -> dict[str, Any]:
        """What its template needs, besides the form and the game."""
        return {}

    @property
    def stays_on(self) -> dict[str, Any] | None:
        """The hand and player to show once it is saved, in place of the table."""
        return None

    @property
    def asked_fields(self) -> list[Field]:
        return [field for field in self if field is not self.sequence]

    @property
    def questions(self) -> list[Question]:
        return [_question(field) for field in self.asked_fields]


def _question(field: Field) -> Question:
    options, as_radios = None, False
    if isinstance(field, Choice):
        options = [(shown_text(option), str(option.label.text)) for option in field]
        as_radios = field.as_radios
    return Question(
        name=field.name,
        label=str(field.label.text),
        note=str(field.description),
        answer="" if options is not None and field.data is None else shown_text(field),
        options=options,
        as_radios=as_radios,
        is_numeric=isinstance(field, Number),
        is_wrong=bool(field.errors),
    )


def named(sheet: Sheet, players: Iterable[int]) -> dict[int, str]:
    return {player: sheet.names[player] for player in players}


def open_hand(sheet: Sheet) -> int:
    return sheet.record.open_hand.number
