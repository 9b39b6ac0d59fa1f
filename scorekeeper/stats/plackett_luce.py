"""How one game's places change its players' skills.

This is Weng and Lin's Bayesian update for the Plackett-Luce model, in which each place in turn
goes to one of those still unplaced, with odds that follow their skills. It moves a skill about as
far at a table of ten as at one of three. Models that add up every pair would let one large game
outweigh several small ones.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Skill(NamedTuple):
    mu: float
    sigma: float
    """How unsure that is."""


NEWCOMER = Skill(25, 25 / 3)
# The luck in one game. With less, a rating chases the last few evenings.
BETA = 12.5
# How far a skill may drift between games.
TAU = 25 / 300
_LEAST_VARIANCE_KEPT = 0.0001


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    variances = [skill.sigma**2 + TAU**2 for skill in skills]
    spread = math.sqrt(sum(variance + BETA**2 for variance in variances))
    chances = _chances([math.exp(skill.mu / spread) for skill in skills], places)
    updated = []
    for skill, variance, own in zip(skills, variances, chances, strict=True):
        surprise = 1 - sum(own)
        learned = (variance / spread**2) ** 1.5 * sum(chance * (1 - chance) for chance in own)
        sigma = math.sqrt(variance * max(1 - learned, _LEAST_VARIANCE_KEPT))
        updated.append(Skill(skill.mu + variance / spread * surprise, sigma))
    return updated


def _chances(odds: Sequence[float], places: Sequence[int]) -> list[list[float]]:
    """Each player's chance at every place for which they were still in the running.

    Those who tie fill their places together, and an equal part of each of them drops out with
    every place (Efron's method for ties).
    """
    chances: list[list[float]] = [[] for _ in odds]
    for place in sorted(set(places)):
        tied = places.count(place)
        for filled in range(tied):
            running = {
                player: odds[player] * (1 - filled / tied if own == place else 1)
                for player, own in enumerate(places)
                if own >= place
            }
            total = math.fsum(running.values())
            for player, weight in running.items():
                chances[player].append(weight / total)
    return chances
