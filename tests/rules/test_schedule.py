import pytest

from scorekeeper.rules.house import Agreement
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import Ladder, typed_schedule


def cards(players, deck=None, **ladder):
    return list(Agreement(deck=deck, schedule=Ladder(**ladder)).settle(players).schedule)


@pytest.mark.parametrize(
    ("players", "ladder", "expected"),
    [
        (4, {}, [*range(1, 14), *range(12, 0, -1)]),
        (4, {"shape": "down-up", "most": 12}, [*range(12, 0, -1), *range(2, 13)]),
        (4, {"shape": "down-up", "most": 10, "step": 2}, [10, 8, 6, 4, 2, 4, 6, 8, 10]),
        (6, {"shape": "down", "most": "by-players"}, [8, 7, 6, 5, 4, 3, 2, 1]),
        (4, {"shape": "up", "most": 7}, [1, 2, 3, 4, 5, 6, 7]),
        (4, {"shape": "fixed", "most": 5, "hands": 4}, [5, 5, 5, 5]),
        (3, {"shape": "fixed", "most": 5}, [5, 5, 5]),
        (4, {"shape": "up", "most": 8, "fewest": 3, "step": 2}, [4, 6, 8]),
        (4, {"most": 2, "hands": 7}, [1, 2, 1, 1, 2, 1, 1]),
        (4, {"hands": 3}, [1, 2, 3]),
        (4, {"most": 1}, [1]),
    ],
)
def test_each_shape_walks_its_ladder(players, ladder, expected):
    assert cards(players, **ladder) == expected


@pytest.mark.parametrize(
    ("players", "most"), [(2, 10), (5, 10), (6, 8), (7, 7), (8, 6), (10, 5), (12, 4)]
)
def test_the_largest_hand_can_go_by_the_number_of_players(players, most):
    assert max(cards(players, most="by-players")) == most


@pytest.mark.parametrize(
    ("players", "deck", "most"),
    [(2, None, 13), (5, None, 10), (6, None, 13), (6, 52, 8), (6, 63, 10), (12, None, 8)],
)
def test_the_largest_hand_is_what_the_deck_allows_up_to_thirteen(players, deck, most):
    assert max(cards(players, deck)) == most


@pytest.mark.parametrize(("players", "deck"), [(2, 52), (5, 52), (6, 104), (12, 104)])
def test_a_second_deck_comes_in_from_six_players(players, deck):
    assert Agreement().settle(players).deck == deck


@pytest.mark.parametrize(
    ("players", "deck", "ladder", "why"),
    [
        (5, 52, {"most": 11}, "11 cards each for 5 players takes 55 cards, and the deck has 52"),
        (2, 104, {"most": 27}, "at most 26 cards"),
        (4, 52, {"most": 0}, "at least 1 card"),
        (4, 3, {}, "the deck has 3. Use a larger deck"),
        (4, 52, {"most": 3, "fewest": 4}, r"fewest cards \(4\) can't exceed the most \(3\)"),
        (4, 52, {"step": 0}, "step between hands must be from 1"),
        (4, 52, {"hands": 501}, "at most 500 hands"),
        (4, 52, {"hands": 0}, "at least one hand"),
        (4, 52, {"shape": "zigzag"}, "can't be “zigzag”. Choose up-down"),
        (1, 52, {}, "at least two players"),
        (13, 104, {}, "at most 12 players"),
    ],
)
def test_an_impossible_schedule_says_why(players, deck, ladder, why):
    with pytest.raises(Refusal, match=why):
        cards(players, deck, **ladder)


@pytest.mark.parametrize("typed", ["7,5,3", "7 5 3", " 7, 5 ;3, "])
def test_a_typed_schedule_takes_commas_or_spaces(typed):
    assert typed_schedule(typed) == (7, 5, 3)


@pytest.mark.parametrize("word", ["five", "1_0", "2.5", "1-7"])
def test_a_typed_schedule_names_what_is_no_number(word):
    with pytest.raises(Refusal, match=f"“{word}” isn't a whole number"):
        typed_schedule(f"7 {word}")
