import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.infer_scoring import (
    FIRST_QUESTIONS,
    FURTHER_QUESTIONS,
    Finding,
    PlayedBid,
    find_scoring,
)
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import SCORINGS, Scoring, Terms
from tests.strategies import factors

ALL_QUESTIONS = FIRST_QUESTIONS + FURTHER_QUESTIONS


def answers(scoring, questions=ALL_QUESTIONS):
    return [(question, question.under(scoring)) for question in questions]


@pytest.mark.parametrize("name", SCORINGS)
def test_the_first_four_answers_pick_any_named_scoring(name):
    assert find_scoring(answers(SCORINGS[name], FIRST_QUESTIONS)) == [Finding(SCORINGS[name])]


def test_a_named_scoring_is_found_with_the_tables_own_zero():
    found = find_scoring(answers(SCORINGS["lose-bid"].with_zero_bonus(20), FIRST_QUESTIONS))
    assert found == [Finding(SCORINGS["lose-bid"], 20)]


def test_three_hands_of_a_real_game_give_its_scoring(real_game):
    game = json.loads(real_game[0].read_text())
    scoring = SCORINGS[game["rules"]["scoring"]]
    outcomes = [
        PlayedBid(cards, *said)
        for cards, hand in zip(game["rules"]["schedule"], game["hands"][:3], strict=False)
        for said in zip(hand["bids"], hand["tricks"], strict=True)
    ]
    assert find_scoring(answers(scoring, outcomes)) == [Finding(scoring)]


@pytest.mark.parametrize(
    "scoring",
    [
        Scoring(Terms(10, bid_squared=1), Terms(off_squared=-1), zero_made=Terms(5, cards=1)),
        Scoring(Terms(3, tricks=3), Terms(off=-3)),
        Scoring(Terms(10, tricks=1), Terms(off=-2), over=Terms(tricks=1)),
        Scoring(Terms(tricks=1, cards=1), Terms(), zero_missed=Terms(-5)),
    ],
)
def test_a_scoring_without_a_name_is_built(scoring):
    assert find_scoring(answers(scoring)) == [Finding(scoring)]


def test_one_odd_zero_adds_a_case_rather_than_bending_the_whole_sum():
    odd = [*answers(SCORINGS["squares"], FIRST_QUESTIONS), (PlayedBid(8, 0, 0), 13)]
    [found] = find_scoring(odd)
    assert (found.scoring.made, found.scoring.zero_made) == (
        Terms(10, bid_squared=1),
        Terms(5, cards=1),
    )


terms = st.builds(Terms, points=factors, tricks=factors, cards=factors)


@given(st.builds(Scoring, terms, terms, over=st.none() | terms))
def test_whatever_is_found_gives_every_answer(scoring):
    for found in find_scoring(answers(scoring)):
        assert answers(found.full_scoring) == answers(scoring)


@pytest.mark.parametrize(
    ("given_answers", "why"),
    [
        ([(PlayedBid(5, 3, 3), 13)], "one made bid and one missed bid"),
        ([(PlayedBid(5, 3, 3), 13), (PlayedBid(5, 3, 3), 14)], "can't score both 13 and 14"),
        (
            [(q, 31 if q == PlayedBid(5, 3, 3) else n) for q, n in answers(SCORINGS["standard"])],
            "Check them for a slip",
        ),
    ],
)
def test_answers_that_give_no_scoring_say_why(given_answers, why):
    with pytest.raises(Refusal, match=why):
        find_scoring(given_answers)
