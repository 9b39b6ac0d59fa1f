import random
from collections import Counter

import pytest

from scorekeeper.files.importing import read_file
from scorekeeper.files.sheets.cells import ImportProblems
from scorekeeper.files.sheets.layout.headings import EXTRAS, WORDS
from scorekeeper.files.sheets.layout.roles import UnknownColumns
from scorekeeper.files.sheets.reader import WhichScoring
from tests.files.samples import as_csv
from tests.files.sheets.random_sheets import LAYOUTS, NOTED, random_game


def read_back(layout, language, noted, seed=0):
    """How the sheet came back. Other totals without a word fail the test."""
    chance = random.Random(f"{layout.__name__} {language} {noted} {seed}")
    game = random_game(chance, language, noted)
    content = as_csv(layout(game), chance.choice(",;\t"))
    try:
        [reading] = read_file(content).readings
    except (WhichScoring, UnknownColumns, ImportProblems):
        return "asked"
    assert list(reading.sheet.names) == game.names, content.decode()
    if list(reading.sheet.totals) == list(game.totals.values()):
        return "same"
    assert reading.warnings, content.decode()
    return "warned"


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_few_random_sheets_with_tricks_and_points_give_their_totals(layout):
    languages = random.Random(layout.__name__).sample(sorted(WORDS), 2)
    assert {read_back(layout, language, ("tricks", "points")) for language in languages} == {"same"}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_random_sheets_in_every_language_give_their_totals_or_a_question(layout):
    all_told = Counter()
    for noted in NOTED:
        outcomes = Counter(read_back(layout, language, noted) for language in WORDS)
        is_bonus_hidden = "pairs" in layout.__name__ and not set(noted).isdisjoint(EXTRAS)
        if noted[0] == "tricks" and len(noted) > 1 and not is_bonus_hidden:
            all_told += outcomes
    # Asking is safe, but no way to read a sheet that has its tricks and its points.
    assert all_told["same"] >= 0.9 * all_told.total()
