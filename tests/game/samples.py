"""Games that several tests start from."""

from scorekeeper.game.checks import play
from scorekeeper.rules.scoring import SCORINGS
from tests.playing import bid, new_game, tap


def misses_game():
    """One hand in which only Ann made her bid, and nobody counted the others' tricks."""
    game = new_game(schedule=(5, 4), noting="misses", scoring=SCORINGS["exact-only"])
    return tap(bid(game, 2, 1, 0, 1), play.misses, [1, 2, 3])
