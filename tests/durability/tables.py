"""Several tables that play on through anything, each sending its tap until it is answered."""

import json
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

from scorekeeper.game.entries import Bid, Undo
from scorekeeper.game.game import start
from scorekeeper.game.simulation import simulate
from scorekeeper.rules.house import Agreement
from scorekeeper.store import games
from scorekeeper.store.db.database import Database
from scorekeeper.web.phone.game_state import entries_from, plain_entry
from tests.web.script import START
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

    def __str__(self):
        return f"{self.taps} taps, {len(self.failures)} requests sent again"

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

    def _insist(self, wire, expected, path, form=None, headers=None):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            reply = None
            with suppress(OSError):
                reply = wire.ask(path, form, headers)
            if reply and reply.status != 503:
                assert reply.status == expected, reply.text
                return reply
            self.failures.append(reply)
            time.sleep(0.05)
        raise TimeoutError(path)


class ScriptTables(Tables):
    """Phones with the script: each starts its own games, and sends its taps a few at a time."""

    def __init__(self, *servers, count=4):
        super().__init__(*servers, count=count)
        self.next_games = {}

    def _play(self, seed, wire):
        random, previous = Random(seed), None
        token = json.loads(self._insist(wire, 200, "/token.json").text)["csrf_token"]
        headers = {"X-CSRFToken": token, "Content-Type": "application/json"}
        while not self._done.is_set():
            address, started_at = secrets.token_urlsafe(16), int(time.time() * 1000) - 60_000
            beginning = {"id": address, "started_at": started_at, "previous": previous}
            entries, taps = _a_game(random, started_at), self.answered.setdefault(address, [])
            while len(taps) < len(entries) and not (taps and self._done.is_set()):
                sent = entries[len(taps) :][: random.randint(1, 6)]
                where = {"after": taps[-1]["at"]} if taps else {"start": START | beginning}
                batch = json.dumps({"follows": len(taps), "entries": sent, **where})
                # A crash seldom falls between a commit and its reply, so some are lost here too.
                for _sending in range(random.choice([1, 1, 2])):
                    reply = self._insist(wire, 200, f"/games/{address}/entries", batch, headers)
                    assert json.loads(reply.text)["game"]["entries"] == sent
                taps.extend(sent)
            self.next_games |= {previous: address, address: None} if previous else {address: None}
            previous = address

    def assert_all_is_in(self, url):
        """Each entry once, with its own time, and each game after the one before."""
        with closing(Database(url)) as database:
            stored = {address: games.load(database, address) for address in self.answered}
        assert {at: entries_from(one, 0)["entries"] for at, one in stored.items()} == self.answered
        assert {at: one.next for at, one in stored.items()} == self.next_games


def _a_game(random, started_at):
    """Some taps are undone and made again, so that a doubled batch would be legal play."""
    agreement = Agreement(schedule=tuple(START["rules"]["schedule"]))
    game, entries = start(START["players"], agreement, START["first_dealer"]), []
    for entry in simulate(game, random).entries:
        entries += [entry, Undo(), entry] if random.random() < 0.2 else [entry]
    return [plain_entry(entry) | {"at": started_at + n} for n, entry in enumerate(entries)]


def recorded(url, addresses):
    """What the database holds, in the shape of `Tables.answered`."""

    def taps(stored):
        entries = stored.game.entries if stored else ()
        return [{"bid": e.bid} if isinstance(e, Bid) else {"tricks": e.tricks} for e in entries]

    with closing(Database(url)) as database:
        return {address: taps(games.load(database, address)) for address in addresses}
