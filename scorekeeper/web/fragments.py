"""Parts of a game's pages that a bid or a trump doesn't change, drawn once for each hand."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from cachetools import LRUCache
from markupsafe import Markup

from scorekeeper.game.result import changes_result
from scorekeeper.store.games import StoredGame

MOST_CHARACTERS = 5_000_000


class Fragments:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: LRUCache[Hashable, tuple[Hashable, Markup]] = LRUCache(
            MOST_CHARACTERS, getsizeof=lambda kept: len(kept[1]) + 500
        )

    def once_a_hand(
        self, stored: StoredGame, *variant: Hashable, caller: Callable[[], Markup]
    ) -> Markup:
        """For a template's `call` block. The variant is its name, and all else that it shows."""
        if stored.sheet.finished:
            return caller()
        key, stage = (stored.address, *variant), _stage(stored)
        with self._lock:
            drawn_at, text = self._drawn.get(key, (None, Markup()))
        if drawn_at != stage:
            text = caller()
            with self._lock, suppress(ValueError):  # It is too large to keep.
                self._drawn[key] = (stage, text)
        return text


def _stage(stored: StoredGame) -> Hashable:
    """The last entry that closed a hand or changed the past, with its time: a restore may have
    put another in its place.
    """
    for index in reversed(range(stored.game.sequence)):
        if changes_result(stored.game.entries[index], stored.sheet):
            return index, stored.times[index]
    return stored.started_at
