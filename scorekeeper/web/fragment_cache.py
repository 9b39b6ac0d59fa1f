"""Parts of a running game's pages that are drawn once and shown many times.

A template wraps such a part in a `call` block. The variant that it passes is the part's name,
and everything besides the game and the language that the part depends on. A preview has no
stored game, so nothing of it is kept.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from cachetools import TTLCache
from markupsafe import Markup

from scorekeeper.game.analysis.result import changes_result
from scorekeeper.language.messages import current_language
from scorekeeper.store.game_cache import IDLE_SECONDS
from scorekeeper.store.games import StoredGame

MOST_CHARACTERS = 8_000_000

Draw = Callable[[], Markup]
Parts = dict[Hashable, tuple[Hashable, Markup]]
"""By language and variant: the stage of the game at which it was drawn, and the text."""


class Fragments:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: TTLCache[str, Parts] = TTLCache(MOST_CHARACTERS, IDLE_SECONDS, getsizeof=_size)

    def once_a_hand(self, stored: StoredGame | None, *variant: Hashable, caller: Draw) -> Markup:
        """For what no bid, trump or count changes, until one of them closes the hand."""
        if stored is None:
            return caller()
        return self._once(stored, (_stage(stored), stored.namings), variant, caller)

    def once_a_tap(self, stored: StoredGame | None, *variant: Hashable, caller: Draw) -> Markup:
        """For what all who watch a game are shown alike."""
        if stored is None:
            return caller()
        return self._once(stored, (stored.started_at, stored.revision), variant, caller)

    def _once(self, stored: StoredGame, stage: Hashable, variant: Hashable, caller: Draw) -> Markup:
        key = (current_language().code, variant)
        with self._lock:
            if stored.sheet.finished:
                self._drawn.pop(stored.address, None)
            drawn_at, text = self._drawn.get(stored.address, {}).get(key, (None, Markup()))
        if drawn_at == stage:
            return text
        text = caller()
        with self._lock, suppress(ValueError):  # It is too large to keep.
            if not stored.sheet.finished:
                others = self._drawn.get(stored.address, {})
                self._drawn[stored.address] = others | {key: (stage, text)}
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
