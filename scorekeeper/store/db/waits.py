"""How long the database is waited for. A phone waits longer, so that it hears what is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# For a lock.
WAIT_SECONDS = 5
# For any word from PostgreSQL. It is longer, so that a wait for a lock isn't taken for a hang.
SILENCE_SECONDS = WAIT_SECONDS + 1
# For each address of PostgreSQL's host, which often has two.
CONNECT_SECONDS = 4

_long_work = ContextVar("long_work", default=False)


@contextmanager
def long_work() -> Iterator[None]:
    """In this block a statement may take any time, as one that rewrites a whole table does."""
    before = _long_work.set(True)
    try:
        yield
    finally:
        _long_work.reset(before)


def is_long_work() -> bool:
    return _long_work.get()
