"""A game as it travels between a scorebook and a file."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.occasion import Occasion


class Kept(NamedTuple):
    game: Game
    occasion: Occasion
    started_at: datetime | None = None
    times: Sequence[datetime] = ()
    """When each entry was made. Only a backup knows these and the start."""
