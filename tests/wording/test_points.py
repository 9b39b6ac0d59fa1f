from fractions import Fraction

from scorekeeper.wording.club.points import points


def test_points_show_a_common_fraction_as_such_and_any_other_with_a_decimal():
    values = [(75, 1), (250, 3), (600, 7), (-1, 2), (4075, 2), (0, 1)]
    shown = [points(Fraction(*value)) for value in values]
    assert shown == ["75", "83⅓", "85.7", "−½", "2,037½", "0"]
