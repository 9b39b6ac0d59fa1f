import pytest

from scorekeeper.game.checks import play
from scorekeeper.game.sheet import replay
from scorekeeper.rules.refusal import Refusal
from scorekeeper.wording import commentary
from tests.playing import bid, hand, new_game, take, tap

TEN_CARDS = new_game(schedule=(10, 9))
ALL_BID = bid(TEN_CARDS, 3, 3, 2, 1)
ONE_CARD = bid(new_game(), 0, 0, 1, 1)


@pytest.mark.parametrize(
    ("game", "move", "why"),
    [
        (
            bid(TEN_CARDS, 3, 3, 2),
            (play.bid, 2),
            "Dan can't bid 2: the bids would add up to the 10 tricks.",
        ),
        (TEN_CARDS, (play.bid, 11), "Ann can't bid 11: with 10 cards, a bid is from 0 to 10."),
        (TEN_CARDS, (play.bid, -1), "Ann can't bid -1"),
        (TEN_CARDS, (play.tricks, 1), "Ann has yet to bid"),
        (ALL_BID, (play.bid, 1), "Everybody has bid"),
        (take(ALL_BID, 8), (play.tricks, 3), "must add up to 10, and that leaves 2"),
        (ALL_BID, (play.tricks, -1), "the fewest is 0"),
        (ALL_BID, (play.only_trick, 1), "more than one trick"),
        (take(ONE_CARD, 0), (play.only_trick, 0), "can't have taken the trick"),
        (TEN_CARDS, (play.undo,), "nothing to undo"),
        (TEN_CARDS, (play.trump, "stars"), "can't be “stars”"),
        (new_game(schedule=(13,)), (play.trump, "hearts"), "the rules say no trump"),
        (new_game(trump="none"), (play.trump, "hearts"), "the rules say no trump"),
        (tap(TEN_CARDS, play.end), (play.bid, 1), "game is over"),
        (tap(TEN_CARDS, play.end), (play.end,), "game is over"),
    ],
)
def test_an_entry_against_the_rules_is_refused_in_the_tables_words(game, move, why):
    with pytest.raises(Refusal, match=why):
        tap(game, *move)


def test_without_the_hook_the_bids_may_add_up():
    sheet = replay(bid(new_game(schedule=(10,), hook=False), 3, 3, 2, 2))
    assert commentary.opening_lead(sheet, sheet.turn.hand) == "The bids add up. Ann leads."


def test_the_last_count_is_filled_in():
    assert replay(take(ALL_BID, 3, 4, 2)).rows[0].hand.tricks == {0: 3, 1: 4, 2: 2, 3: 1}


def test_when_no_tricks_remain_everybody_left_took_none():
    sheet = replay(take(ALL_BID, 10))
    assert sheet.rows[0].hand.tricks == {0: 10, 1: 0, 2: 0, 3: 0}
    assert (sheet.turn.hand.number, sheet.turn.phase, sheet.turn.player) == (2, "bid", 1)


def test_naming_who_took_the_only_trick_ends_the_hand():
    assert replay(tap(ONE_CARD, play.only_trick, 2)).totals == (10, 10, 11, 0)


def test_undo_takes_back_a_count_with_all_that_it_filled_in():
    assert replay(tap(take(ALL_BID, 10), play.undo)) == replay(ALL_BID)


def test_undo_goes_back_through_the_end_to_the_first_bid():
    game = tap(hand(TEN_CARDS, [3, 3, 2, 1], [3, 4, 2, 1]), play.end)
    for _ in range(8):
        game = tap(game, play.undo)
    assert replay(game) == replay(TEN_CARDS)
    assert replay(game).latest is None


def test_when_bidding_ends_the_table_hears_the_balance_and_the_lead():
    sheet = replay(bid(new_game(schedule=(5,), lead="dealer", must_trump=True), 3, 3, 1, 0))
    said = commentary.opening_lead(sheet, sheet.turn.hand)
    assert said == "Overbid by 2. Dan leads. Trump if you can't follow."


def test_playing_again_moves_the_first_deal_on():
    again = play.again(replay(ALL_BID))
    assert (again.first_dealer, again.entries, again.rules) == (0, (), ALL_BID.rules)
