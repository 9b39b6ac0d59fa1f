import pytest

from scorekeeper.files.sheets.cells import number_in


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (3, ["3", "+3", "03", "3.0", "3,00", "3.0000", "'3", '="3"', "3.00E+00"]),
        (-3, ["-3", "−3", "–3", "(3)", "(3.00)", "3-"]),
        (1234, ["1,234", "1.234", "1 234", "1'234", "1,234.00", "1.234,00"]),
    ],
)
def test_a_whole_number_is_read_however_a_spreadsheet_shows_it(number, spellings):
    assert {text: number_in(text) for text in spellings} == dict.fromkeys(spellings, number)


@pytest.mark.parametrize(
    "text", ["", "1.5", "1,5", "1,000", "3.000", "1_0", "inf", "1e9", "25.12.2024", "9" * 30]
)
def test_a_fraction_or_a_number_with_two_readings_is_no_whole_number(text):
    assert number_in(text) is None
