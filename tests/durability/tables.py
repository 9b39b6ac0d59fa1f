"""Several tables that play on through anything, each sending its tap until it is answered."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

from scorekeeper.game.entries import Bid
from scorekeeper.store import games
from scorekeeper.store.db.database import Database
from tests.wire import Wire

PATIENCE_SECONDS = 120


class Tables:
    def __init__(self, *servers, count=6):
        self.wires = [Wire(servers[n % len(servers)].port) for n in range(count)]
        self.answered = {}
        """By game, each tap that the server said it had saved."""
        self.failures, self._done = [], threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self.wires))
        self._playing = [self._pool.submit(self._play, *one) for one in enumerate(self.wires)]
        self.play_on()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._pool.shutdown()
        for table in self._playing:
            table.result()

    @property
    def taps(self):
        return sum(map(len, list(self.answered.values())))

    def play_on(self, taps=10):
        goal, deadline = self.taps + taps, time.monotonic() + PATIENCE_SECONDS
        while self.taps < goal:
            for table in self._playing:
                assert not table.done(), table.result()
            assert time.monotonic() < deadline, "Play has stopped."
            time.sleep(0.005)

    def _play(self, seed, wire):
        random = Random(seed)
        while not self._done.is_set():
            form = self._insist(wire, 200, "/games/new").form | {"player": ["Ann", "Ben", "Cat"]}
            address = self._insist(wire, 303, "/games/new", form).headers["location"]
            taps = self.answered[address.rpartition("/")[2]] = []
            while (page := self._insist(wire, 200, address)).keys and not self._done.is_set():
                assert int(page.form["sequence"]) == len(taps)
                self._insist(wire, 303, address, page.form | (key := page.some_key(random)))
                taps.append(key)

    def _insist(self, wire, expected, path, form=None):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            reply = None
            with suppress(OSError):
                reply = wire.ask(path, form)
            if reply and reply.status != 503:
                assert reply.status == expected, reply.text
                return reply
            self.failures.append(reply)
            time.sleep(0.05)
        raise TimeoutError(path)


def recorded(url, addresses):
    """What the database holds, in the shape of `Tables.answered`."""

    def taps(stored):
        entries = stored.game.entries if stored else ()
        return [{"bid": e.bid} if isinstance(e, Bid) else {"tricks": e.tricks} for e in entries]

    with closing(Database(url)) as database:
        return {address: taps(games.load(database, address)) for address in addresses}
