"""Forms for what goes wrong in a hand."""

from typing import Any

from scorekeeper.game import entries as e
from scorekeeper.game.checks.facts import tidy_reason
from scorekeeper.game.checks.seats import MOST_ON_A_SHEET
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import count
from scorekeeper.rules.deck import most_cards
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.games import StoredGame
from scorekeeper.web.forms.fields import Choice, Number, NumberChoice, Typed, with_fields
from scorekeeper.web.forms.mishap import MishapForm, named, open_hand


@with_fields({f"took_{player}": NumberChoice("Tricks") for player in range(MOST_ON_A_SHEET)})
class CorrectionForm(MishapForm):
    """One hand's page sends a bid, a trump, or all of the tricks."""

    title = "Correct a hand"
    template = "game/correction.html"

    player = Number("Whose bid")
    bid = Number("Bid")
    trump = Typed("Trump")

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
            return e.CorrectBid(self.hand.number, self.player.value, self.bid.value)
        if self.trump.raw_data:
            return e.CorrectTrump(self.hand.number, self.trump.value)
        players = range(len(sheet.names))
        counts = tuple(self.tricks[p].value if p in self.tricks else None for p in players)
        return e.CorrectTricks(self.hand.number, counts)


class MisdealForm(MishapForm):
    title = "Misdeal"
    button = "Throw the hand in"

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        self.intro = (
            f"The bids, tricks and turned trump of hand {hand.number} are wiped, "
            f"and {sheet.names[hand.dealer]} deals again. You can undo this."
        )

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.Misdeal(open_hand(sheet))


class DealerForm(MishapForm):
    title = "Wrong dealer"
    intro = "Bids already made stay. The deal then passes on from this player."

    dealer = NumberChoice("Who dealt this hand")

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        self.dealer.offer(named(sheet, (p for p in hand.seats if p != hand.dealer)))

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetDealer(open_hand(sheet), self.dealer.value)


class CardsForm(MishapForm):
    title = "Wrong cards"
    intro = "Only this hand changes. Bids already made stay."

    cards = NumberChoice("How many each player was dealt")

    def prepare(self, sheet: Sheet) -> None:
        hand = sheet.record.open_hand
        sizes = range(1, most_cards(sheet.rules.deck, len(hand.seats)) + 1)
        self.cards.offer({cards: count(cards, "card") for cards in sizes}, hand.cards)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetCards(open_hand(sheet), self.cards.value)


class DeckForm(MishapForm):
    title = "A larger deck"

    deck = Number("Cards in the deck", description="Two decks are 104.")

    def prepare(self, sheet: Sheet) -> None:
        self.intro = f"The deck has {sheet.rules.deck} cards. Hands that had to shrink grow back."

    def mishap(self, sheet: Sheet) -> e.Mishap:
        return e.SetDeck(self.deck.value)


class AdjustForm(MishapForm):
    title = "Penalty or bonus"
    after_the_end = True

    player = NumberChoice("Who")
    sign = Choice("What", {-1: "A penalty", 1: "A bonus"}, default=-1)
    points = Number("Points")
    reason = Typed("Reason", description="Such as a revoke. It shows on the sheet.")
    hand = NumberChoice("In which hand")

    def prepare(self, sheet: Sheet) -> None:
        self.player.offer(named(sheet, sheet.seats))
        hands = [row.hand for row in reversed(sheet.rows) if row.counts]
        # Between hands, it is the one just played that the table is arguing about.
        likeliest = next((hand.number for hand in hands if hand.is_begun), 1)
        titles = {hand.number: f"Hand {hand.number}, {count(hand.cards, 'card')}" for hand in hands}
        self.hand.offer(titles, likeliest)

    def mishap(self, sheet: Sheet) -> e.Mishap:
        if self.points.value < 0 < self.sign.data:
            raise Refusal("A bonus can't be less than zero. Choose a penalty instead.")
        reason = tidy_reason(self.reason.text)
        points = self.sign.data * abs(self.points.value)
        return e.Adjust(self.hand.value, self.player.value, points, reason)
