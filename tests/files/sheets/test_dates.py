from datetime import date

import pytest

from scorekeeper.files.sheets.dates import AmbiguousDate, day_in


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Game 3 of 4, 5th March 2024 at 19:30", date(2024, 3, 5)),
        ("5 Febuary 2024", date(2024, 2, 5)),
        ("05.03.2024", date(2024, 3, 5)),
        ("03/03/24", date(2024, 3, 3)),
        ("25/12/65", date(1965, 12, 25)),
        ("20240305", date(2024, 3, 5)),
        ("31/02/2024", None),
        ("32/05/24", None),
        ("May 2024", None),
        ("Game 3", None),
    ],
)
def test_only_a_whole_and_possible_date_is_read(text, day):
    assert day_in(text, None) == day


def test_a_date_with_two_readings_needs_the_order():
    with pytest.raises(AmbiguousDate, match="“05/03/2024” could have the day or the month first"):
        day_in("05/03/2024", None)
    assert day_in("05/03/2024", day_first=True) == date(2024, 3, 5)
    assert day_in("05/03/2024", day_first=False) == date(2024, 5, 3)


def test_the_order_never_turns_a_date_that_starts_with_its_year():
    assert day_in("2024-03-05", day_first=True) == date(2024, 3, 5)


@pytest.mark.parametrize(
    "title",
    ["3 maart 2022", "3. März 2022", "3 de marzo de 2022", "2022. március 3.", "Mar. 3rd, 22"],
)
def test_a_month_may_be_named_in_any_language_of_the_headings(title):
    assert day_in(f"Game 12, {title}", None) == date(2022, 3, 3)


@pytest.mark.parametrize("title", ["Marathon 3 2022", "Decider 2, 2021", "Set 3 2022"])
def test_a_word_that_only_starts_like_a_month_is_none(title):
    assert day_in(title, None) is None
