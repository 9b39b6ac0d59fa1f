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


class MishapForm(EntryForm):
    title: Text
    button: Text = lazy("Save")
    template = "game/mishap.html"
    intro: Text = ""
    """Whether the form is still offered once the game is over."""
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

    def move(self, sheet: Sheet) -> Mishap:
        return allow(sheet, self.mishap(sheet))

    @property
    def questions(self) -> list[Field]:
        return [field for field in self if field is not self.sequence]


def named(sheet: Sheet, players: Iterable[int]) -> dict[int, str]:
    return {player: sheet.names[player] for player in players}


def open_hand(sheet: Sheet) -> int:
    return sheet.record.open_hand.number
