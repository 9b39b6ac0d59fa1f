import pytest

from scorekeeper.rules.players import tidy_names
from scorekeeper.rules.refusal import Refusal


def test_names_lose_their_stray_spaces_and_nothing_else():
    assert tidy_names(["  Mary \t Ann ", "=1+1", "Ж" * 40]) == ("Mary Ann", "=1+1", "Ж" * 40)


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["Ann", " ann"], "Two players are called ann"),
        (["Zoë", "Zoe\u0308"], "Two players are called Zoë"),
        (["Ann", "Ann\u200b"], "Two players are called"),
        (["x" * 41], "at most 40 characters"),
        (["\u200b"], "can't be empty"),
        (["A\x1b[31m"], "can't be printed"),
        (["A\u202eb"], "can't be printed"),
        (["\ud800"], "can't be printed"),
    ],
)
def test_a_name_that_would_confuse_the_sheet_is_refused(names, why):
    with pytest.raises(Refusal, match=why):
        tidy_names(names)
