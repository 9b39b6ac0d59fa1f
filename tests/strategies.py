"""Hypothesis's side of the random names, rules and games."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from tests.random_games import random_game, random_point_rules

names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
factors = st.integers(-5, 12)
seeds = st.integers(0, 2**32)
point_rules = seeds.map(lambda seed: random_point_rules(Random(seed)))


def examples(count):
    """Settings for a property with this many examples in all, and its share in the quick run."""
    return settings(max_examples=count * settings().max_examples // 100)


def games(mishaps=False):
    """Only the seed is drawn, since drawing each entry takes a hundred times as long."""
    return seeds.map(lambda seed: random_game(Random(seed), mishaps))
