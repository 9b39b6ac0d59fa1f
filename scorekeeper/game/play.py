"""May this be entered now? Each function gives the entry, or refuses in the table's words."""

from scorekeeper.game.checks import check_bid, check_tricks, check_trump
from scorekeeper.game.entries import Bid, End, Tricks, Trump, Undo
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.rules.bidding import next_dealer
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import count


def bid(sheet: Sheet, number: int) -> Bid:
    turn = current_turn(sheet)
    name = sheet.names[turn.player]
    if turn.phase != "bid":
        raise Refusal(f"Everybody has bid. Enter the tricks that {name} took.")
    check_bid(turn.hand, name, number)
    if number == turn.forbidden_bid:
        raise Refusal(
            f"{name} can't bid {number}: the bids would add up to "
            f"the {count(turn.hand.cards, 'trick')}."
        )
    return Bid(turn.hand.number, turn.player, number)


def tricks(sheet: Sheet, number: int) -> Tricks:
    turn = _tricks_turn(sheet)
    check_tricks(turn.hand, sheet.names[turn.player], number)
    return Tricks(turn.hand.number, turn.player, number)


def only_trick(sheet: Sheet, player: int) -> Tricks:
    """End a one-card hand by naming whoever took the trick."""
    turn = _tricks_turn(sheet)
    if not turn.takers:
        raise Refusal("This hand has more than one trick. Enter each player's count.")
    if player not in turn.takers:
        raise Refusal("That player can't have taken the trick.")
    return Tricks(turn.hand.number, player, 1)


def trump(sheet: Sheet, suit: str) -> Trump:
    hand = current_turn(sheet).hand
    check_trump(hand, suit)
    return Trump(hand.number, suit)


def end(sheet: Sheet) -> End:
    current_turn(sheet)
    return End()


def undo(sheet: Sheet) -> Undo:
    if sheet.latest is None:
        raise Refusal("There is nothing to undo.")
    return Undo()


def again(game: Game) -> Game:
    """The same table and rules, with the first deal moved one seat on."""
    return Game(game.names, next_dealer(game.first_dealer, range(len(game.names))), game.rules)


def current_turn(sheet: Sheet) -> Turn:
    if sheet.turn is None:
        raise Refusal("This game is over. Undo the last entry to play on.")
    return sheet.turn


def _tricks_turn(sheet: Sheet) -> Turn:
    turn = current_turn(sheet)
    if turn.phase != "tricks":
        raise Refusal(f"Tricks come after the bids, and {sheet.names[turn.player]} has yet to bid.")
    return turn
