from fractions import Fraction

import pytest

from scorekeeper.club.codec import decode_tournament, encode_tournament
from scorekeeper.club.standings import Counting, Finish, standings
from scorekeeper.club.tournament import Round, Tournament, table_sizes
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.refusal import Refusal


def game(*places, names="ABCDE", totals=(0, 0, 0, 0, 0)):
    return [Finish(*one) for one in zip(names, places, totals, strict=False)]


def points(one, counting):
    return [counting.points(finish, one) for finish in one]


def table(*games, **options):
    return [(row.who, row.place, row.points) for row in standings(games, Counting(), **options)]


def test_a_game_gives_a_hundred_times_the_share_of_opponents_beaten():
    assert points(game(1, 2, 3, 4, 5), Counting()) == [100, 75, 50, 25, 0]
    assert points(game(1, 1, 3, 4), Counting())[:2] == [83 + Fraction(1, 3)] * 2


def test_or_its_own_totals_or_the_listed_points_shared_among_those_who_tie():
    assert points(game(1, 2, totals=(40, -5)), Counting("totals")) == [40, -5]
    listed = Counting("places", {3: (5, 2, 1), 4: (6, 3, 2, 1)})
    assert points(game(1, 1, 3), listed) == [3.5, 3.5, 1]
    assert points(game(1, 2, 3, 4, 5), listed) == [6, 3, 2, 1, 1]


def test_a_tie_goes_by_the_totals_and_is_then_shared():
    winners = [game(1, 2, names=n, totals=(t, 0)) for n, t in [("Ax", 5), ("By", 9), ("Cz", 5)]]
    assert table(*winners)[:3] == [("B", 1, 100), ("A", 2, 100), ("C", 2, 100)]


def test_only_the_best_games_count_if_that_is_asked():
    assert table(game(1, 2), game(1, 2), game(2, 1), best=1) == [("A", 1, 100), ("B", 1, 100)]


def test_the_final_places_its_players_before_all_others():
    final = game(2, 1)
    rows = table(game(1, 3, 2), game(1, 3, 2), game(1, 3, 2), final, final=final)
    assert rows == [("B", 1, 100), ("A", 2, 300), ("C", 3, 150)]


def test_tables_differ_by_one_at_most_and_nobody_sits_alone():
    assert table_sizes(14, 5) == [5, 5, 4]
    assert table_sizes(9, 4) == [3, 3, 3]
    for players, most in [(0, 4), (1, 4), (3, 2)]:
        with pytest.raises(Refusal, match="alone"):
            table_sizes(players, most)


def test_all_tables_play_the_hands_that_fit_the_largest_and_it_is_stored_whole():
    rounds = (Round(((0, 1, 2, 3, 4), (5, 6, 7, 8))), Round(((0, 8),), is_final=True))
    counting = Counting("places", {2: (1, 0)})
    evening = Tournament("Cup", tuple("ABCDEFGHI"), Agreement(), 1, 5, counting, {3}, rounds)
    assert {max(evening.game_at(spot).rules.schedule) for spot in evening.tables} == {10}
    assert decode_tournament(encode_tournament(evening)) == evening
