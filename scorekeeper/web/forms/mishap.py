"""The base class of the forms for mishaps."""

from collections.abc import Iterable
from typing import Any

from wtforms import Field

from scorekeeper.game.checks.mishaps import allow
from scorekeeper.game.entries import Mishap
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import Text, lazy
from scorekeeper.store.games import StoredGame
from scorekeeper.web.forms.tap import EntryForm


class Unchanged(Exception):
    """The form came back saying what the sheet already says."""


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
    def questions(self) -> list[Field]:
        return [field for field in self if field is not self.sequence]


def named(sheet: Sheet, players: Iterable[int]) -> dict[int, str]:
    return {player: sheet.names[player] for player in players}


def open_hand(sheet: Sheet) -> int:
    return sheet.record.open_hand.number
