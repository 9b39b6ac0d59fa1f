"""Forms for what goes wrong in a hand."""

from wtforms import StringField

from scorekeeper.game import entries as e
from scorekeeper.game.checks.facts import tidy_reason
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.deck import most_cards
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.choices import Choice, NumberChoice
from scorekeeper.web.forms.fields import (
    Number,
    required,
)
from scorekeeper.web.forms.mishap import MishapForm, named, open_hand


class MisdealForm(MishapForm):
    title = lazy("Misdeal")
    button = lazy("Throw the hand in")

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        self.intro = _(
            "The bids, tricks and turned trump of hand {number} are wiped, "
            "and {name} deals again. You can undo this.",
            number=hand.number,
            name=sheet.names[hand.dealer],
        )

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Misdeal(open_hand(sheet))


class DealerForm(MishapForm):
    title = lazy("Wrong dealer")
    intro = lazy("Bids already made stay. The deal then passes on from this player.")

    dealer = NumberChoice(lazy("Who dealt this hand"))

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        self.dealer.offer(named(sheet, (p for p in hand.seats if p != hand.dealer)))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetDealer(open_hand(sheet), required(self.dealer))


class CardsForm(MishapForm):
    title = lazy("Wrong cards")
    intro = lazy("Only this hand changes. Bids already made stay.")

    cards = NumberChoice(lazy("How many each player was dealt"))

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        sizes = range(1, most_cards(sheet.rules.deck, len(hand.seats)) + 1)
        self.cards.offer(
            {cards: ngettext("{n} card", "{n} cards", cards) for cards in sizes}, hand.cards
        )

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetCards(open_hand(sheet), required(self.cards))


class DeckForm(MishapForm):
    title = lazy("A larger deck")

    deck = Number(lazy("Cards in the deck"), description=lazy("Two decks are 104."))

    def prepare(self, sheet: Sheet) -> None:
        self.intro = ngettext(
            "The deck has {n} card. Hands that had to shrink grow back.",
            "The deck has {n} cards. Hands that had to shrink grow back.",
            sheet.rules.deck,
        )

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetDeck(required(self.deck))


class AdjustForm(MishapForm):
    title = lazy("Penalty or bonus")

    player = NumberChoice(lazy("Who"))
    sign = Choice(lazy("What"), {-1: lazy("A penalty"), 1: lazy("A bonus")}, default=-1)
    points = Number(lazy("Points"))
    reason = StringField(
        lazy("Reason"), description=lazy("Such as a revoke. It shows on the sheet.")
    )
    hand = NumberChoice(lazy("In which hand"))

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, sheet.seats))
        hands = [row.hand for row in reversed(sheet.rows) if row.counts]
        # Between hands, it is the one just played that the table is arguing about.
        likeliest = next((hand.number for hand in hands if hand.is_begun), 1)
        titles = {
            hand.number: ngettext(
                "Hand {number}, {n} card",
                "Hand {number}, {n} cards",
                hand.cards,
                number=hand.number,
            )
            for hand in hands
        }
        self.hand.offer(titles, likeliest)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        points, is_bonus = required(self.points), self.sign.data > 0
        if is_bonus and points < 0:
            raise Refusal(_("A bonus can't be less than zero. Choose a penalty instead."))
        reason = tidy_reason(self.reason.data or "")
        points = points if is_bonus else -abs(points)
        return e.Adjust(required(self.hand), required(self.player), points, reason)
