"""Refusing a change of seats that can't be: who may come, go or move, and when."""

from scorekeeper.game.entries import Join, Leave, Rejoin, Reseat, SeatChange, SitOut
from scorekeeper.game.record import Record
from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.deck import check_deal
from scorekeeper.rules.players import FEWEST_PLAYERS, check_table_size, tidy_names
from scorekeeper.rules.refusal import Refusal, check_between
from scorekeeper.rules.winning import LARGEST_TARGET

MOST_ON_A_SHEET = 20


def check_player(record: Record, player: int) -> str:
    check_between(
        player,
        0,
        len(record.names) - 1,
        lazy("A player's number must be from {low} to {high}, not {number}."),
    )
    return record.names[player]


def in_the_game(record: Record) -> tuple[int, ...]:
    """Those at the table in this hand or the next, clockwise."""
    now, seating = record.open_hand.number, record.seating
    here = {*seating.at_table(now), *seating.at_table(now + 1)}
    return tuple(player for player in seating.ring if player in here)


def check_seat_change(record: Record, change: SeatChange) -> None:
    hand = record.open_hand
    check_between(
        change.hand,
        hand.number,
        hand.number + 1,
        lazy("The hand for a change of seats must be from {low} to {high}, not {number}."),
    )
    if isinstance(change, Reseat):
        _check_reseating(record, change)
    elif isinstance(change, Leave | SitOut):
        _check_going(record, change)
    else:
        _check_coming(record, change)
    seating = record.seating.after(change)
    for number in (hand.number, hand.number + 1):
        if len(seating.playing(number)) < FEWEST_PLAYERS:
            raise Refusal(_("That would leave one player. End the game instead."))
        check_table_size(len(seating.at_table(number)))
        check_deal(1, record.rules.deck, len(seating.at_table(number)))


def _check_reseating(record: Record, change: Reseat) -> None:
    if change.hand != record.open_hand.number or record.open_hand.have_bid:
        raise Refusal(_("Seats change between hands. Finish this hand first."))
    if sorted(change.order) != sorted(in_the_game(record)):
        raise Refusal(_("Give each player exactly one seat."))
    if change.order == in_the_game(record):
        raise Refusal(_("That is how everybody already sits."))


def _check_going(record: Record, change: Leave | SitOut) -> None:
    name, seating = check_player(record, change.player), record.seating
    here = seating.at_table if isinstance(change, Leave) else seating.playing
    if change.player not in here(change.hand):
        raise Refusal(_("{name} isn't playing hand {hand} as it is.", name=name, hand=change.hand))
    if change.hand == record.open_hand.number and record.open_hand.is_being_scored:
        raise Refusal(
            _("This hand has been played, so {name} is in it. Choose the next hand.", name=name)
        )


def _check_coming(record: Record, change: Join | Rejoin) -> None:
    if change.hand == record.open_hand.number and record.open_hand.have_bid:
        raise Refusal(_("Bidding has begun. Choose the next hand, or call a misdeal first."))
    neighbour = check_player(record, change.left_of)
    if change.left_of not in in_the_game(record):
        raise Refusal(_("{name} has left. Choose somebody else to sit beside.", name=neighbour))
    if isinstance(change, Rejoin):
        name, seating = check_player(record, change.player), record.seating
        if change.player in {*seating.at_table(change.hand), change.left_of}:
            raise Refusal(_("{name} is already at the table.", name=name))
        if not any(change.player in seating.at_table(hand) for hand in range(change.hand)):
            raise Refusal(
                _("{name} hasn't been at the table yet. Undo their leaving instead.", name=name)
            )
        return
    tidy_names([*record.names, change.name])
    if len(record.names) >= MOST_ON_A_SHEET:
        raise Refusal(
            _(
                "A sheet holds at most {most} players, with those who have left.",
                most=MOST_ON_A_SHEET,
            )
        )
    if isinstance(change.start, int):
        highest = record.rules.target - 1 if record.rules.target else LARGEST_TARGET
        check_between(
            change.start,
            -LARGEST_TARGET,
            highest,
            lazy("The starting total must be from {low} to {high}, not {number}."),
        )
