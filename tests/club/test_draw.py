from collections import Counter
from dataclasses import replace
from itertools import chain, combinations

import pytest

from scorekeeper.club.draw import by_standings, draw, final, plan_for
from scorekeeper.club.draw_grid import grid_rounds
from scorekeeper.club.tournament import Round, Tournament
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.refusal import Refusal


def evening(people, most, rounds):
    return Tournament("", tuple(map(str, range(people))), Agreement(), rounds, most)


def drawn(tournament, rounds=None):
    """With more rounds, or all that are left. Each must seat exactly those who are there."""
    for _ in range(rounds or tournament.planned_rounds - len(tournament.rounds)):
        new = draw(tournament)
        sizes = [len(table) for table in new.tables]
        assert sorted(chain(*new.tables)) == tournament.present
        assert max(sizes) <= min(min(sizes) + 1, tournament.most_at_a_table)
        tournament = replace(tournament, rounds=(*tournament.rounds, new))
    return tournament


def repeats(tournament):
    """Each pair, once for every two rounds that they share."""
    return sum(
        len(list(combinations(set(table) & set(other), 2)))
        for one, another in combinations(tournament.rounds, 2)
        for table in one.tables
        for other in another.tables
    )


def first_deals(tournament):
    dealers = [table[-1] for table in tournament.tables.values()]
    return {dealers.count(player) for player in tournament.present}


def times_at(size, tournament):
    seats = Counter(chain(*(table for table in tournament.tables.values() if len(table) == size)))
    return {seats[player] for player in tournament.present}


@pytest.mark.parametrize(
    ("people", "most", "rounds"),
    [(16, 4, 3), (40, 4, 5), (16, 4, 5), (20, 4, 5), (25, 5, 6), (32, 4, 8), (200, 4, 5)],
)
def test_nobody_meets_twice_where_that_can_be_done(people, most, rounds):
    assert repeats(drawn(evening(people, most, rounds))) == 0


def test_fourteen_at_three_tables_reach_the_least_possible():
    # Two rounds put 14 people into 9 pairs of tables, so 5 pairs meet again. Three make 15.
    played = drawn(evening(14, 5, 3))
    assert repeats(played) == 15
    assert times_at(4, played) == {0, 1, 2}
    assert first_deals(played) == {0, 1}


def test_the_larger_tables_are_shared_out():
    played = drawn(evening(23, 4, 3))
    assert (repeats(played), times_at(3, played)) == (0, {0, 1})


@pytest.mark.parametrize(("people", "most"), [(16, 4), (40, 4), (25, 5), (4, 4)])
def test_everybody_deals_first_once_before_anybody_does_twice(people, most):
    assert first_deals(drawn(evening(people, most, most + 1), most)) == {1}


def test_more_rounds_than_people_can_fill_are_spread_evenly_with_the_repeats_last():
    assert repeats(drawn(evening(9, 3, 8), 4)) == 0
    assert repeats(drawn(evening(9, 3, 8))) == 36  # Every pair, twice.


def test_a_draw_depends_on_the_tournament_and_its_seed_alone():
    begun = drawn(evening(24, 4, 3), 1)
    before = draw(begun)
    plan_for.cache_clear()
    assert draw(begun) == before
    assert draw(evening(24, 4, 3), "May") != draw(evening(24, 4, 3), "June")


def test_a_dropout_or_a_replacement_makes_nobody_meet_twice():
    fewer = replace(drawn(evening(16, 4, 5), 2), dropped=frozenset({3}))
    assert repeats(drawn(fewer)) == 0
    assert repeats(drawn(replace(fewer, names=(*fewer.names, "Late")))) == 0


def test_newcomers_who_open_another_table_meet_nobody_twice():
    begun = drawn(evening(16, 4, 3), 1)
    assert repeats(drawn(replace(begun, names=(*begun.names, *"WXYZ")))) == 0


@pytest.mark.parametrize(("people", "rounds", "swapped_in"), [(16, 5, 1), (40, 5, 2)])
def test_later_rounds_allow_for_a_swap(people, rounds, swapped_in):
    begun = drawn(evening(people, 4, rounds), swapped_in)
    (one, *ones), (other, *others), *rest = begun.rounds[-1].tables
    swapped = Round(((other, *ones), (one, *others), *rest))
    begun = replace(begun, rounds=(*begun.rounds[:-1], swapped))
    assert repeats(drawn(begun)) == repeats(begun)


def test_a_round_beyond_those_planned_is_drawn_as_well():
    assert repeats(drawn(evening(16, 4, 2), 4)) == 0


def test_seating_by_the_standings_passes_over_dropouts_and_moves_the_deal_on():
    played = (Round(((0, 1, 7), (3, 4, 6), (2, 5))),)
    tournament = replace(evening(8, 4, 3), dropped=frozenset({5}), rounds=played)
    tables = by_standings(tournament, [7, 6, 5, 4, 3, 2, 1, 0]).tables
    assert [set(table) for table in tables] == [{7, 6, 4, 3}, {2, 1, 0}]
    assert tables[0][-1] in (4, 3)


def test_the_final_is_one_table_of_the_best_who_are_still_there():
    tournament = replace(evening(6, 3, 1), dropped=frozenset({4}))
    last = final(tournament, [5, 4, 3, 2, 1, 0], 3)
    assert (last.is_final, [set(table) for table in last.tables]) == (True, [{5, 3, 2}])
    with pytest.raises(Refusal, match="at least two"):
        final(tournament, range(6), 1)


@pytest.mark.parametrize("tables", [2, 3, 4, 5, 7, 8, 9])
def test_on_a_full_grid_every_pair_meets_exactly_once(tables):
    lines = chain(*grid_rounds(tables**2, tables))
    pairs = sorted(pair for line in lines for pair in combinations(sorted(line), 2))
    assert pairs == list(combinations(range(tables**2), 2))


@pytest.mark.slow
@pytest.mark.parametrize(("people", "most"), [(2, 2), (5, 3), (7, 4), (13, 12), (30, 7), (199, 12)])
def test_any_evening_can_be_drawn_while_people_come_and_go(people, most):
    tournament = drawn(evening(people, most, 4), 1)
    tournament = drawn(replace(tournament, names=(*tournament.names, "Y", "Z")), 1)
    tournament = drawn(replace(tournament, dropped=frozenset({0, people + 1})), 1)
    assert len(drawn(replace(tournament, dropped=frozenset())).rounds) == 4
