"""Forms for players who come, go, move or were misspelt."""

from scorekeeper.game import entries as e
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET, in_the_game
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import listed
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import Choice, NumberChoice, Signed, Typed, with_fields
from scorekeeper.web.forms.mishap import MishapForm, named, open_hand


def _when(sheet: Sheet, field: Choice, may_be_now: bool) -> None:
    now = open_hand(sheet)
    hands = {now: f"This hand ({now})"} if may_be_now else {}
    hands[now + 1] = f"The next hand ({now + 1})"
    field.offer(hands, now + 1 if sheet.record.open_hand.have_bid else now)


class JoinForm(MishapForm):
    title = "Somebody joins"

    name = Typed("Name")
    left_of = NumberChoice("Where they sit")
    start = Choice(
        "They start on",
        {"lowest": "The lowest total", "average": "The average", 0: "Zero", None: "This number:"},
        default="lowest",
    )
    total = Signed("Starting total", description="A number here replaces the choice above.")
    hand = NumberChoice("They play from")

    def prepare(self, sheet: Sheet) -> None:
        here, names = in_the_game(sheet.record), sheet.names
        gaps = zip(here, (*here[1:], here[0]), strict=True)
        self.left_of.offer({p: f"Between {names[p]} and {names[left]}" for p, left in gaps})
        _when(sheet, self.hand, may_be_now=not sheet.record.open_hand.have_bid)
        if gone := [names[player] for player in sheet.seats if player not in here]:
            self.intro = f"If {listed(gone, 'or')} is back, type the name: their total is kept."

    def mishap(self, sheet: Sheet) -> e.Mishap:
        name, hand, left_of = tidy_name(self.name.text), self.hand.value, self.left_of.value
        for player, known in enumerate(sheet.names):
            if likeness(known) == likeness(name) and player not in sheet.record.seating.at_table(
                hand
            ):
                if self.total.data is not None:
                    raise Refusal(f"{known} keeps their total. A penalty or bonus can change it.")
                return e.Rejoin(hand, player, left_of)
        is_typed = self.total.data is not None or self.start.data is None
        return e.Join(hand, name, left_of, self.total.value if is_typed else self.start.data)


class SitOutForm(MishapForm):
    title = "Sit out a hand"
    intro = "They score nothing in it, and keep their total."

    player = NumberChoice("Who")
    hand = NumberChoice("The hand that they miss")

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, in_the_game(sheet.record)))
        _when(sheet, self.hand, may_be_now=not sheet.record.open_hand.tricks)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SitOut(self.hand.value, self.player.value)


class LeaveForm(SitOutForm):
    title = "Somebody leaves"
    intro = "Their total stays on the sheet, but they can't win once a hand is played without them."

    hand = NumberChoice("The first hand without them")

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Leave(self.hand.value, self.player.value)


@with_fields({f"seat_{n}": NumberChoice(f"Seat {n + 1}") for n in range(MOST_ON_A_SHEET)})
class ReseatForm(MishapForm):
    title = "Change seats"
    intro = "Go round the table clockwise, from anybody. Seats change between hands."

    def prepare(self, sheet: Sheet) -> None:
        here = in_the_game(sheet.record)
        for seat in range(len(here), MOST_ON_A_SHEET):
            del self[f"seat_{seat}"]
        for field, player in zip(self.questions, here, strict=True):
            assert isinstance(field, Choice)
            field.offer(named(sheet, here), player)
            field.control = "list"

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Reseat(open_hand(sheet), tuple(field.value for field in self.questions))


class RenameForm(MishapForm):
    title = "Rename a player"
    after_the_end = True

    player = NumberChoice("Who")
    name = Typed("New name")

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, sheet.seats))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Rename(self.player.value, tidy_name(self.name.text))
