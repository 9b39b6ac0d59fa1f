"""How much one address may ask for, and how much heavy work runs at once. Taps have no limit."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from flask import Flask, current_app, g, request
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from scorekeeper.language.formats import count


@dataclass(frozen=True)
class Limit:
    an_hour: int
    things: str


# A club of 200 phones at 50 tables, all behind one address, stays well below each.
SCOREBOOKS = Limit(1000, "new scorebooks")
GAMES = Limit(3000, "new games")
UPLOADS = Limit(600, "uploads")
SHEETS = Limit(3000, "PDFs, workbooks and pictures")
WHOLE_SCOREBOOKS = Limit(300, "downloads of a whole scorebook")

# By endpoint. A sheet takes a moment and a file may take a minute, so each has its own queue.
HEAVY = {
    "downloads.as_pdf": (SHEETS, "sheets"),
    "downloads.as_xlsx": (SHEETS, "sheets"),
    "downloads.as_png": (SHEETS, "sheets"),
    "blank.download": (SHEETS, "sheets"),
    "imports.upload": (UPLOADS, "files"),
    "backups.restore": (UPLOADS, "files"),
    "backups.backup": (WHOLE_SCOREBOOKS, "files"),
    "backups.hands": (WHOLE_SCOREBOOKS, "files"),
}
PLACES = {"sheets": 8, "files": 4}
# A request holds a thread while it queues, so a server needs these and some more for play.
THREADS = sum(PLACES.values()) + 4
LONGEST_WAIT_SECONDS = 30

BUSY = "The server is busy with other people's files. Try again in a minute."


class Queue:
    """One request works at a time, and a few wait for it."""

    def __init__(self, places: int) -> None:
        self._places, self._working = threading.Semaphore(places), threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with ExitStack() as leaving:
            for gate, wait in ((self._places, 0), (self._working, LONGEST_WAIT_SECONDS)):
                if not gate.acquire(timeout=wait):
                    raise ServiceUnavailable(BUSY, retry_after=60)
                leaving.callback(gate.release)
            yield


def init_app(app: Flask) -> None:
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())
    app.extensions["queues"] = queues = {name: Queue(places) for name, places in PLACES.items()}

    @app.before_request
    def queue_if_heavy() -> None:
        if request.endpoint in HEAVY:
            limit, queue = HEAVY[request.endpoint]
            spend(limit)
            g.leaving = ExitStack()
            g.leaving.enter_context(queues[queue].turn())

    @app.teardown_request
    def leave_queue(_error: BaseException | None) -> None:
        if "leaving" in g:
            g.leaving.close()


def spend(limit: Limit) -> None:
    limiter: FixedWindowRateLimiter = current_app.extensions["limiter"]
    whose = (RateLimitItemPerHour(limit.an_hour), limit.things, _network())
    if not limiter.hit(*whose):
        seconds = math.ceil(limiter.get_window_stats(*whose).reset_time - time.time())
        raise TooManyRequests(
            f"Your network has reached the limit of {limit.an_hour:,} {limit.things} an hour. "
            f"Try again in {count(max(1, math.ceil(seconds / 60)), 'minute')}. "
            "Games that have started can be played on.",
            retry_after=max(1, seconds),
        )


def _network() -> str:
    """With IPv6, one household has a whole /64 of addresses to choose from."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
