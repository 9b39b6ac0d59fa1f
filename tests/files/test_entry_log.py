import json

import pytest

from scorekeeper.files.gamefile.reading import read_game_file
from scorekeeper.files.gamefile.writing import game_file
from scorekeeper.game import entries as e
from scorekeeper.game.sheet import replay
from scorekeeper.rules.refusal import Refusal
from tests.game.test_mishaps import ONE_PLAYED, after


def read(document, preset=None):
    return read_game_file(json.dumps(document).encode(), preset)


def written():
    return game_file(replay(after(ONE_PLAYED, e.Join(2, "Gran", 0, "lowest"))))


def test_only_a_game_with_mishaps_needs_version_two():
    assert game_file(replay(ONE_PLAYED))["version"] == 1
    file = written()
    assert (file["version"], file["hands"][0]["totals"]) == (2, [13, 4, 12, 11, None])
    assert file["entries"][-1] == {
        "kind": "join",
        "hand": 2,
        "name": "Gran",
        "left_of": 0,
        "start": "lowest",
    }


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda file: file["hands"][0]["bids"].reverse(), "Hand 1 differs"),
        (lambda file: file["hands"].append({"bids": [1] * 5}), "Hand 2 differs"),
        (lambda file: file["rules"].update(scoring="wizard"), 'The rule "scoring" differs'),
        (lambda file: file["entries"][0].update(bid=11), "Entry 1, in hand 1: Ann can't bid 11"),
        (lambda file: file["entries"][0].update(bid="3"), "expected a whole number"),
        (lambda file: file["entries"][0].update(kind="cheat"), "isn't a kind of entry"),
        (lambda file: file["entries"][-1].update(left_of=9), "must be from 0 to 3"),
        (lambda file: file.pop("start"), 'needs both "start" and "entries"'),
    ],
)
def test_an_edit_that_would_be_lost_or_cannot_have_happened_is_refused(edit, why):
    file = written()
    edit(file)
    with pytest.raises(Refusal, match=why):
        read(file)


def test_whole_numbers_in_entries_may_have_a_point():
    with_points = json.loads(json.dumps(written()), parse_int=float)
    assert read(with_points).sheet == read(written()).sheet


PLAYERS = {"players": ["Ann", "Ben", "Cat"]}


@pytest.mark.parametrize(
    ("file", "flag"),
    [
        ({"preset": "race-to-100", "rules": {"hook": False}}, None),
        ({"rules": {"preset": "race-to-100", "hook": False}}, None),
        ({"rules": {"hook": False}}, "race-to-100"),
    ],
)
def test_a_preset_supplies_the_rules_that_a_file_leaves_out(file, flag):
    rules = read(PLAYERS | file, flag).sheet.rules
    assert (rules.target, rules.hook) == (100, False)


def test_a_stated_null_overrules_a_preset_and_the_flag_says_so():
    reading = read(PLAYERS | {"rules": {"target": None}}, "race-to-100")
    assert reading.sheet.rules.target is None
    assert reading.warnings == ["The file states its own target, which the preset doesn't replace."]
