"""Forms for players who come, go, move or were misspelt."""

from wtforms import StringField

from scorekeeper.game import entries as e
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET, in_the_game
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import listed
from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.choices import Choice, NumberChoice, NumberDropDown
from scorekeeper.web.forms.fields import Signed, required, with_fields
from scorekeeper.web.forms.mishap import MishapForm, named, open_hand


def _offer_hands(sheet: Sheet, field: Choice, may_be_now: bool) -> None:
    """Offer the next hand, and this one too if the change can still apply to it."""
    now = open_hand(sheet)
    hands = {now: _("This hand ({number})", number=now)} if may_be_now else {}
    hands[now + 1] = _("The next hand ({number})", number=now + 1)
    field.offer(hands, now + 1 if sheet.record.open_hand.have_bid else now)


class JoinForm(MishapForm):
    title = lazy("Somebody joins")

    name = StringField(lazy("Name"))
    left_of = NumberChoice(lazy("Where they sit"))
    start = Choice(
        lazy("They start on"),
        {
            "lowest": lazy("The lowest total"),
            "average": lazy("The average"),
            0: lazy("Zero"),
            None: lazy("This number:"),
        },
        default="lowest",
    )
    total = Signed(
        lazy("Starting total"), description=lazy("A number here replaces the choice above.")
    )
    hand = NumberChoice(lazy("They play from"))

    def prepare(self, sheet: Sheet) -> None:
        here, names = in_the_game(sheet.record), sheet.names
        gaps = zip(here, (*here[1:], here[0]), strict=True)
        self.left_of.offer(
            {
                player: _("Between {one} and {other}", one=names[player], other=names[neighbour])
                for player, neighbour in gaps
            }
        )
        _offer_hands(sheet, self.hand, may_be_now=not sheet.record.open_hand.have_bid)
        if gone := [names[player] for player in sheet.seats if player not in here]:
            self.intro = _(
                "If {names} is back, type the name: their total is kept.", names=listed(gone, "or")
            )

    def mishap(self, sheet: Sheet) -> e.Mishap:
        name = tidy_name(self.name.data or "")
        hand, left_of = required(self.hand), required(self.left_of)
        at_table = sheet.record.seating.at_table(hand)
        for player, known in enumerate(sheet.names):
            if likeness(known) == likeness(name) and player not in at_table:
                if self.total.data is not None:
                    raise Refusal(
                        _("{name} keeps their total. A penalty or bonus can change it.", name=known)
                    )
                return e.Rejoin(hand, player, left_of)
        is_typed = self.total.data is not None or self.start.data is None
        return e.Join(hand, name, left_of, required(self.total) if is_typed else self.start.data)


class SitOutForm(MishapForm):
    title = lazy("Sit out a hand")
    intro = lazy("They score nothing in it, and keep their total.")

    player = NumberChoice(lazy("Who"))
    hand = NumberChoice(lazy("The hand that they miss"))

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, in_the_game(sheet.record)))
        _offer_hands(sheet, self.hand, may_be_now=not sheet.record.open_hand.is_being_scored)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SitOut(required(self.hand), required(self.player))


class LeaveForm(SitOutForm):
    title = lazy("Somebody leaves")
    intro = lazy(
        "Their total stays on the sheet, but they can't win once a hand is played without them."
    )

    hand = NumberChoice(lazy("The first hand without them"))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Leave(required(self.hand), required(self.player))


@with_fields({f"seat_{n}": NumberDropDown("") for n in range(MOST_ON_A_SHEET)})
class ReseatForm(MishapForm):
    title = lazy("Change seats")
    intro = lazy("Go round the table clockwise, from anybody. Seats change between hands.")

    def prepare(self, sheet: Sheet) -> None:
        here = in_the_game(sheet.record)
        for seat in range(len(here), MOST_ON_A_SHEET):
            del self[f"seat_{seat}"]
        for seat, player in enumerate(here):
            field = getattr(self, f"seat_{seat}")
            field.label.text = _("Seat {number}", number=seat + 1)
            field.offer(named(sheet, here), player)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Reseat(open_hand(sheet), tuple(required(field) for field in self.asked_fields))


class RenameForm(MishapForm):
    title = lazy("Rename a player")

    player = NumberChoice(lazy("Who"))
    name = StringField(lazy("New name"))

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, sheet.seats))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Rename(required(self.player), tidy_name(self.name.data or ""))
