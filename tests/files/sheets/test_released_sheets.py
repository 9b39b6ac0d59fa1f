import json

import pytest

from scorekeeper.files.importing import read_file
from tests.formats import released_sheets as released

RECORDED = json.loads(released.RECORDED.read_text())
MISREAD = 27


def read_otherwise(sheets, recorded):
    """Which of those that the release read are now refused, or give another game."""
    pairs = enumerate(zip(sheets, recorded, strict=False))
    return [n for n, (sheet, then) in pairs if then and released.fingerprint(sheet) != then]


@pytest.mark.parametrize("count", [30, pytest.param(released.MADE_UP, marks=pytest.mark.slow)])
def test_the_sheets_that_the_release_read_give_the_same_games(count):
    assert read_otherwise(map(released.made_up, range(count)), RECORDED["made up"]) == [MISREAD]


def test_the_one_in_which_the_release_took_seven_scores_for_slips_now_has_none():
    assert not any(one.has_other_points for one in read_file(released.made_up(MISREAD)).readings)


@pytest.mark.slow
@pytest.mark.usefixtures("paper_sheet")
def test_so_do_the_real_games_in_each_layout():
    assert read_otherwise(released.real_sheets(), RECORDED["real"]) == []
