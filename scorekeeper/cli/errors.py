"""One helpful line, in place of a traceback, for trouble with the database or a folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.db.faults import DAMAGED, Fault

_START_AFRESH = (
    "Stop the app, move that file away with its -wal and -shm files, "
    "and run `scorekeeper restore` with a backup."
)


@contextmanager
def explained(doing: str, advice: str = "") -> Iterator[None]:
    """Turn a database or file error into a Refusal. `advice` is added for a file error."""
    try:
        yield
    except Fault as fault:
        way_out = _START_AFRESH if fault.cause == DAMAGED else ""
        raise Refusal(f"Can't {doing}. {fault.in_full} {way_out}".strip()) from None
    except OSError as error:
        why = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        raise Refusal(f"Can't {doing}. {why}. {advice}".strip()) from None
