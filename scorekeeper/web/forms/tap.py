"""One tap on the table screen."""

from typing import Any

from wtforms import Field

from scorekeeper.game.checks import play
from scorekeeper.game.entries import Entry
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules.numbers import whole_number
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import Form, Number

NUMBERS = {"bid": "Bid", "tricks": "Tricks", "taker": "Who took the trick"}
WORDS = ("trump", "undo", "end")


class EntryForm(Form):
    """A form that adds an entry to the game as its page showed it."""

    sequence = Number("The page")

    @property
    def seen(self) -> int:
        return -1 if self.sequence.data is None else int(self.sequence.data)


class Pressed(Field):
    """Whichever keys were pressed, as pairs of name and value. A browser sends only that one."""

    data: list[tuple[str, int | str | None]]

    def process(self, formdata: Any, *_args: Any, **_kwargs: Any) -> None:
        self.data, self.process_errors = [], []
        for name in (*NUMBERS, *WORDS):
            for typed in (value.strip() for value in formdata.getlist(name)) if formdata else ():
                try:
                    is_number = typed and name in NUMBERS
                    self.data.append((name, whole_number(typed) if is_number else typed or None))
                except Refusal as refusal:
                    self.label.text, self.process_errors = NUMBERS[name], [str(refusal)]
                    self.data.append((name, None))


class TapForm(EntryForm):
    player = Number("The player")
    keys = Pressed()

    def is_bid_for(self, seats: tuple[int, ...]) -> bool:
        return "bid" in dict(self.keys.data) and self.player.data in seats

    def move(self, sheet: Sheet) -> Entry:
        match self.keys.data:
            case [("bid", int(number))]:
                return play.bid(sheet, number, self.player.data)
            case [("tricks", int(number))]:
                return play.tricks(sheet, number, self.player.data)
            case [("taker", int(player))]:
                return play.only_trick(sheet, player)
            case [("trump", str(suit))]:
                return play.trump(sheet, suit)
            case [("undo", _)]:
                return play.undo(sheet)
            case [("end", _)]:
                return play.end(sheet)
        raise Refusal("That tap didn't carry exactly one number or choice. Tap one key.")
