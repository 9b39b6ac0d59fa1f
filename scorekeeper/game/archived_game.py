"""A game with its details and times, as an import or a backup carries it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from scorekeeper.game.details import Details
from scorekeeper.game.game import Game


class ArchivedGame(NamedTuple):
    game: Game
    details: Details
    started_at: datetime | None = None
    times: Sequence[datetime] = ()
    """When each entry was made. Only a backup knows these and the start."""
