from scorekeeper.game.checks import play
from scorekeeper.game.entries import Bid, Tricks
from scorekeeper.game.sheet import Ending, replay
from scorekeeper.rules.scoring import SCORINGS
from scorekeeper.rules.winning import bounce
from scorekeeper.wording import commentary
from tests.playing import bid, hand, new_game, tap


def test_the_classic_game_has_25_hands_and_the_13th_has_no_trump():
    game = new_game()
    for cards in game.rules.schedule:
        game = hand(game, [cards] * 4, [cards, 0, 0, 0])
    sheet = replay(game)
    assert [row.hand.dealer for row in sheet.rows] == [3, 0, 1, 2] * 6 + [3]
    assert [row.hand.trump for row in sheet.rows] == [None] * 12 + ["none"] + [None] * 12
    assert (sheet.totals, sheet.winners, sheet.turn) == ((250 + 169, 0, 0, 0), (0,), None)


def test_equal_totals_share_a_place():
    sheet = replay(hand(new_game(schedule=(2,)), [1, 1, 0, 1], [1, 1, 0, 0]))
    assert sheet.places == (1, 1, 3, 4)
    assert commentary.headline(sheet) == "Ann and Ben share the win on 11"


def test_a_total_over_the_target_bounces_back_by_the_excess():
    assert [bounce(total, 100) for total in (94 + 13, 100, 99)] == [93, 100, 99]


def test_a_race_goes_on_from_the_bounced_total_until_somebody_lands_on_the_target():
    game = new_game(2, schedule=(13,), target=100, hook=False)
    for tricks in (13, 13, 13, 2, 3, 3):  # 23, 46, 69, 81, 94, and 107, which is 93
        game = hand(game, [tricks, 0], [tricks, 13 - tricks])
    sheet = replay(game)
    assert [row.totals[0] for row in sheet.scored] == [23, 46, 69, 81, 94, 93]
    assert (sheet.scored[-1].points[0], sheet.scored[-1].bounced) == (13, {0})
    assert not sheet.finished
    won = replay(hand(game, [0, 0], [7, 6]))
    assert (won.totals[0], won.winners, won.ending) == (100, (0,), Ending.ON_TARGET)


def test_everybody_who_lands_on_the_target_in_one_hand_wins():
    game = hand(new_game(3, schedule=(2, 2), target=11), [1, 1, 1], [1, 1, 0])
    assert replay(game).winners == (0, 1)


def test_a_race_starts_the_schedule_again_whole():
    game = new_game(2, schedule=(1, 2, 1), target=100)
    for cards in (1, 2, 1, 1):
        game = hand(game, [0, 0], [cards, 0])
    assert [row.hand.cards for row in replay(game).rows] == [1, 2, 1, 1, 2]


def test_a_race_is_ranked_by_its_totals_at_the_limit_of_hands():
    game = new_game(2, schedule=(1,), target=100, scoring=SCORINGS["lose-bid"])
    for n in range(1, 501):
        assert n < 500 or not replay(game).finished
        game = game.after(Bid(n, 0, 0), Bid(n, 1, 1), Tricks(n, 0, 1))
    sheet = replay(game)
    assert (sheet.totals, sheet.winners) == ((0, -500), (0,))


def test_a_game_ended_in_mid_hand_is_ranked_without_that_hand():
    game = hand(new_game(), [1, 0, 0, 1], [1, 0, 0, 0])
    sheet = replay(tap(bid(game, 2), play.end))
    assert (sheet.totals, sheet.winners) == ((11, 10, 10, 0), (0,))
    assert [row.counts for row in sheet.rows] == [True, False]


def test_a_game_ended_before_any_score_has_no_winner():
    sheet = replay(tap(new_game(), play.end))
    assert (sheet.finished, sheet.winners) == (True, ())
