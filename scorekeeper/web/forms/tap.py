"""One tap on the table screen."""

from scorekeeper.game import play
from scorekeeper.game.entries import Entry
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import Form, Number, Typed


class EntryForm(Form):
    """A form that adds an entry to the game as its page showed it."""

    sequence = Number("The page")

    @property
    def seen(self) -> int:
        return -1 if self.sequence.data is None else int(self.sequence.data)


class TapForm(EntryForm):
    player = Number("The player")
    bid = Number("Bid")
    tricks = Number("Tricks")
    taker = Number("Who took the trick")
    trump = Typed("Trump")
    undo = Typed("Undo")
    end = Typed("End")

    def is_bid_for(self, seats: tuple[int, ...]) -> bool:
        return bool(self.bid.raw_data) and self.player.data in seats

    def move(self, sheet: Sheet) -> Entry:
        keys = [field for field in self if field not in (self.sequence, self.player)]
        match [(key.name, key.data) for key in keys for _ in key.raw_data or ()]:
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
