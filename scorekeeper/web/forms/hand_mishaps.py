"""Forms for what goes wrong in a hand."""

from typing import Any

from wtforms import StringField

from scorekeeper.game import entries as e
from scorekeeper.game.checks.facts import tidy_reason
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.deck import most_cards
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.games import StoredGame
from scorekeeper.web.forms.choices import Choice, NumberChoice, NumberDropDown
from scorekeeper.web.forms.fields import (
    Number,
    required,
    stripped,
    with_fields,
)
from scorekeeper.web.forms.mishap import MishapForm, named, open_hand


@with_fields(
    {f"took_{player}": NumberDropDown(lazy("Tricks")) for player in range(MOST_ON_A_SHEET)}
)
class CorrectionForm(MishapForm):
    """Corrects one thing in a hand: a bid, the trump, or all of the tricks."""

    title = lazy("Correct a hand")
    template = "game/correction.html"

    player = Number(lazy("Whose bid"))
    bid = Number(lazy("Bid"))
    trump = StringField(lazy("Trump"), filters=[stripped])

    def __init__(self, stored: StoredGame, number: int, wanted: int | None, **sources: Any) -> None:
        self.hand = stored.sheet.rows[number - 1].hand
        bidders = [player for player in self.hand.order if player in self.hand.bids]
        self.bidders = named(stored.sheet, bidders)
        self.shown = wanted if wanted in bidders else next(iter(bidders), None)
        super().__init__(stored, **sources)

    def prepare(self, sheet: Sheet) -> None:
        counts = {number: str(number) for number in range(self.hand.cards + 1)}
        self.tricks = {player: getattr(self, f"took_{player}") for player in self.hand.order}
        for player, field in self.tricks.items():
            field.label.text = sheet.names[player]
            field.offer(counts, self.hand.tricks.get(player))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        if self.bid.raw_data:
            return e.CorrectBid(self.hand.number, required(self.player), required(self.bid))
        if self.trump.raw_data:
            return e.CorrectTrump(self.hand.number, required(self.trump))
        players = range(len(sheet.names))
        counts = tuple(required(self.tricks[p]) if p in self.tricks else None for p in players)
        return e.CorrectTricks(self.hand.number, counts)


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
