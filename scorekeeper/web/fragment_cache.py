"""Parts of a running game's pages that are drawn once and shown many times.

A template wraps such a part in a `call` block. The variant that it passes is the part's name,
and everything besides the game that the part depends on. A preview has no stored game.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache

from cachetools import TTLCache
from markupsafe import Markup

from scorekeeper.game.analysis.result import changes_result
from scorekeeper.store.game_cache import IDLE_SECONDS
from scorekeeper.store.games import StoredGame

MOST_CHARACTERS = 8_000_000

Draw = Callable[[], Markup]
Parts = dict[Hashable, tuple[Hashable, Markup]]
"""By variant: the stage of the game at which it was drawn, and the text."""


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro that reads nothing but its arguments, and often gets the same ones."""
    return lru_cache(maxsize=3000)(lambda *arguments: macro(*arguments))


class Fragments:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: TTLCache[str, Parts] = TTLCache(MOST_CHARACTERS, IDLE_SECONDS, getsizeof=_size)

    def once_a_hand(self, stored: StoredGame | None, *variant: Hashable, caller: Draw) -> Markup:
        """For what no bid, trump or count changes, until one of them closes the hand."""
        return self._once(stored, _stage(stored), variant, caller) if stored else caller()

    def once_a_tap(self, stored: StoredGame | None, *variant: Hashable, caller: Draw) -> Markup:
        """For what all who watch a game are shown alike."""
        stage = stored and (stored.started_at, stored.revision)
        return self._once(stored, stage, variant, caller) if stored else caller()

    def _once(self, stored: StoredGame, stage: Hashable, variant: Hashable, caller: Draw) -> Markup:
        with self._lock:
            if stored.sheet.finished:
                self._drawn.pop(stored.address, None)
            drawn_at, text = self._drawn.get(stored.address, {}).get(variant, (None, Markup()))
        if drawn_at == stage:
            return text
        text = caller()
        with self._lock, suppress(ValueError):  # It is too large to keep.
            if not stored.sheet.finished:
                others = self._drawn.get(stored.address, {})
                self._drawn[stored.address] = others | {variant: (stage, text)}
        return text


def _size(parts: Parts) -> int:
    return sum(len(text) + 200 for _, text in parts.values())


def _stage(stored: StoredGame) -> Hashable:
    """The last entry that closed a hand or changed the past, with its time: a restore may have
    put another in its place.
    """
    for index in reversed(range(stored.game.sequence)):
        if changes_result(stored.game.entries[index], stored.sheet):
            return index, stored.times[index]
    return stored.started_at
