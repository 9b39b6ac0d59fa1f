"""A serving process's resident memory, as games are played and watched."""

from random import Random

import psutil

from benchmarks.bench import floor_server, report
from tests.server import Server
from tests.wire import Wire

GAMES = 1000
# Playing on shows whether it levels off once the caches are full.
LAST_GAME = 2000


def run(folder):
    random, used = Random(1), {}
    with floor_server(folder) as floor, Server(folder / "app", PROXIES=1) as app:
        floor_wire = Wire(floor.port)
        for number in range(1, LAST_GAME + 1):
            wire = _play(app, random, number)
            floor_wire.follow("/", {"bid": 1})
            if number % (GAMES // 2) == 0:
                used[number] = _megabytes(app)
        report(
            f"Memory after {GAMES:,} games, to the floor's", used[GAMES], _megabytes(floor), 3, "MB"
        )
        print("  " + ", ".join(f"{size:.1f} MB after {number}" for number, size in used.items()))
        for ending in ("pdf", "xlsx", "png"):
            assert wire.ask(f"{wire.address}/sheet.{ending}").status == 200
        print(
            f"  {_megabytes(app):.1f} MB once it has also written a PDF, a workbook and a picture"
        )


def _play(app, random, number):
    """Of ten games, one is classic, one is left unfinished, and the rest have three hands."""
    wire, watcher = Wire(app.port), Wire(app.port)
    wire.jar.headers["X-Forwarded-For"] = f"192.0.2.{number % 250}"
    wire.start(cards="" if number % 10 == 0 else "3 2 1")
    taps = 0
    while wire.page.keys and (taps := taps + 1) < (12 if number % 10 == 5 else 1000):
        assert wire.tap(wire.page.some_key(random)).status == 200
        if taps % 10 == 0:
            assert watcher.ask(wire.address).status == 200
    return wire


def _megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
