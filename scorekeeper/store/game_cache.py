"""The games being played, held in memory so that a tap needn't read and replay them afresh.

Every use first asks the database whether the game has changed, so processes never disagree.
"""

import threading
from collections.abc import Callable, Sequence
from datetime import datetime

from cachetools import TTLCache

from scorekeeper.game.entries import Entry
from scorekeeper.game.sheet import Sheet
from scorekeeper.store import games
from scorekeeper.store.db.database import Database
from scorekeeper.store.games import StoredGame

# About 1,300 classic games, half played.
MOST_ENTRIES = 160_000
GAME_AS_ENTRIES = 25
IDLE_SECONDS = 15 * 60


class GameCache:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_append: Callable[[StoredGame], object] | None = None
        """Is told of each game that this process has added to, once that is on disk."""
        self._lock = threading.Lock()
        self._held: TTLCache[str, StoredGame] = TTLCache(
            MOST_ENTRIES, IDLE_SECONDS, getsizeof=_weight
        )

    def load(self, address: str) -> StoredGame | None:
        with self._lock:
            known = self._held.get(address)
        stored = games.load(self.database, address, known)
        if stored is not known:
            self._hold(address, stored)
        return stored

    def append(
        self,
        stored: StoredGame,
        *entries: Entry,
        times: Sequence[datetime] = (),
        sheet: Sheet | None = None,
    ) -> StoredGame:
        longer = games.append(self.database, stored, *entries, times=times, sheet=sheet)
        self._hold(stored.address, longer)
        if self.on_append:
            self.on_append(longer)
        return longer

    def _hold(self, address: str, stored: StoredGame | None) -> None:
        is_wanted = stored and not stored.sheet.finished and _weight(stored) <= MOST_ENTRIES
        with self._lock:
            if stored and is_wanted:
                self._held[address] = stored
            else:
                self._held.pop(address, None)


def _weight(stored: StoredGame) -> int:
    return GAME_AS_ENTRIES + stored.game.sequence
