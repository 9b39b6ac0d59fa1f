from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from scorekeeper.rules.winning import places as places_of
from scorekeeper.stats.plackett_luce import BETA, NEWCOMER, Skill, after_game

skills = st.builds(Skill, st.floats(5, 45), st.floats(1, 9))


@given(st.lists(skills, min_size=2, max_size=12), st.randoms())
def test_without_ties_the_update_is_openskill_s(table, random):
    places = random.sample(range(1, len(table) + 1), len(table))
    model = PlackettLuce(beta=BETA)
    theirs = model.rate([[model.rating(*skill)] for skill in table], ranks=places)
    for ours, [other] in zip(after_game(table, places), theirs, strict=True):
        assert ours == pytest.approx((other.mu, other.sigma))


@pytest.mark.parametrize("places", [[1, 1, 3, 4, 5, 6], [1, 2, 2, 4, 5, 6]])
def test_nobody_passes_those_who_tied_ahead_of_them(places):
    gains = [skill.mu for skill in after_game([NEWCOMER] * 6, places)]
    assert gains == sorted(gains, reverse=True)
    assert len(set(gains)) == 5


@given(
    skills, skills, st.lists(st.tuples(st.booleans(), st.integers(0, 4)), min_size=2, max_size=12)
)
def test_among_equals_a_better_place_gains_more_and_equal_places_the_same(one, other, players):
    table = [one if is_one else other for is_one, _ in players]
    places = places_of([(total,) for _, total in players])
    after = after_game(table, places)
    for a, b in permutations(range(len(table)), 2):
        if table[a] == table[b] and places[a] == places[b]:
            assert after[a] == after[b]
        elif table[a] == table[b] and places[a] < places[b]:
            assert after[a].mu > after[b].mu


def test_a_tie_of_equals_moves_nobody():
    assert [skill.mu for skill in after_game([NEWCOMER] * 4, [1] * 4)] == pytest.approx([25] * 4)
