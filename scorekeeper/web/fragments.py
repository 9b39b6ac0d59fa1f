"""Parts of a running game's pages that are drawn once and shown many times.

A template wraps such a part in a `call` block. The variant that it passes is the part's name,
and everything besides the game that the part depends on.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache

from cachetools import TTLCache
from markupsafe import Markup

from scorekeeper.game.result import changes_result
from scorekeeper.store.games import StoredGame
from scorekeeper.store.in_play import IDLE_SECONDS

MOST_CHARACTERS = 8_000_000

Draw = Callable[[], Markup]


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro that reads nothing but its arguments, and often gets the same ones."""
    return lru_cache(maxsize=3000)(lambda *arguments: macro(*arguments))


class Fragments:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: TTLCache[Hashable, tuple[Hashable, Markup]] = TTLCache(
            MOST_CHARACTERS, IDLE_SECONDS, getsizeof=lambda kept: len(kept[1]) + 500
        )

    def once_a_hand(self, stored: StoredGame, *variant: Hashable, caller: Draw) -> Markup:
        """For what no bid, trump or count changes, until one of them closes the hand."""
        return self._once(stored, _stage(stored), variant, caller)

    def once_a_tap(self, stored: StoredGame, *variant: Hashable, caller: Draw) -> Markup:
        """For what all who watch a game are shown alike."""
        return self._once(stored, (stored.started_at, stored.revision), variant, caller)

    def _once(self, stored: StoredGame, stage: Hashable, variant: Hashable, caller: Draw) -> Markup:
        if stored.sheet.finished:
            return caller()
        key = (stored.address, variant)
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
