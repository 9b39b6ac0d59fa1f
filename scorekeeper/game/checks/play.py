"""The taps of a hand. Each function gives the entry, or refuses one that is out of turn."""

from dataclasses import replace
from typing import TypeVar

from scorekeeper.game.checks.facts import check
from scorekeeper.game.entries import Bid, End, Entry, Fact, Tricks, Trump, Undo
from scorekeeper.game.game import Game, start
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn, next_turn
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.bidding import TOGETHER, from_left_of
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.refusal import Refusal

AFact = TypeVar("AFact", bound=Fact)


def bid(sheet: Sheet, number: int, player: int | None = None) -> Bid:
    turn = turn_for(sheet, player)
    name = sheet.names[turn.player]
    if turn.phase != "bid":
        raise Refusal(_("Everybody has bid. Enter the tricks that {name} took.", name=name))
    if player not in (None, turn.player):
        raise Refusal(_("That player can't bid now. The table is waiting for {name}.", name=name))
    if number == turn.forbidden_bid:
        raise Refusal(
            ngettext(
                "{name} can't bid {bid}: the bids would add up to the {n} trick.",
                "{name} can't bid {bid}: the bids would add up to the {n} tricks.",
                turn.hand.cards,
                name=name,
                bid=number,
            )
        )
    if turn.forbids(number):
        raise Refusal(_("{name} can't bid 0: that would be one zero too many in a row.", name=name))
    return checked(sheet, Bid(turn.hand.number, turn.player, number))


def tricks(sheet: Sheet, number: int, player: int | None = None) -> Tricks:
    turn = current_turn(sheet)
    if turn.phase == "tricks" and player not in (None, turn.player):
        raise Refusal(
            _("The table is waiting for the tricks of {name}.", name=sheet.names[turn.player])
        )
    return checked(sheet, Tricks(turn.hand.number, turn.player, number))


def only_trick(sheet: Sheet, player: int) -> Tricks:
    """End a one-card hand by naming whoever took the trick."""
    turn = current_turn(sheet)
    if turn.hand.cards != 1:
        raise Refusal(_("This hand has more than one trick. Enter each player's count."))
    if turn.takers and player not in turn.takers:
        raise Refusal(_("That player can't have taken the trick."))
    return checked(sheet, Tricks(turn.hand.number, player, 1))


def trump(sheet: Sheet, suit: str) -> Trump:
    return checked(sheet, Trump(current_turn(sheet).hand.number, suit))


def end(sheet: Sheet) -> End:
    current_turn(sheet)
    return End()


def undo(sheet: Sheet) -> Undo:
    if sheet.latest is None:
        raise Refusal(_("There is nothing to undo."))
    return Undo()


def leaves_bid_open(entry: Entry, bid: Bid, sheet: Sheet) -> bool:
    """Whether the question that a bid answers is still the same after this other entry."""
    is_beside = (
        isinstance(entry, Bid) and sheet.rules.bidding == TOGETHER and entry.player != bid.player
    )
    return is_beside or isinstance(entry, Trump)


def again(sheet: Sheet) -> Game:
    """Those still at the table play by the same rules, with the first deal moved one seat on."""
    staying = sheet.record.seating.at_table(sheet.record.open_hand.number + 1)
    dealer = next(p for p in from_left_of(sheet.first_dealer, sheet.seats) if p in staying)
    agreement = agreed(sheet)
    if len(staying) != len(sheet.record.game.names):
        agreement = replace(agreement, shrinks=True)
    return start([sheet.names[player] for player in staying], agreement, staying.index(dealer))


def agreed(sheet: Sheet) -> Agreement:
    """The rules to play by again: the hands as first planned, and the scoring as it ended up."""
    game = sheet.record.game
    stated = game.agreement or Agreement(deck=game.rules.deck, schedule=game.rules.schedule)
    return replace(stated, **sheet.rules.customs())


def current_turn(sheet: Sheet) -> Turn:
    if sheet.turn is None:
        raise Refusal(_("This game is over. Undo the last entry to play on."))
    return sheet.turn


def turn_for(sheet: Sheet, player: int | None) -> Turn:
    """The current question, put to this player if they may bid now."""
    turn = current_turn(sheet)
    return next_turn(sheet.record.hands, sheet.rules, player) if player in turn.bidders else turn


def checked(sheet: Sheet, fact: AFact) -> AFact:
    check(sheet.record, fact)
    return fact
