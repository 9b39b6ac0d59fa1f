"""A serving process's resident memory, as classic games are played out and watched."""

from contextlib import closing

import psutil
import uvloop

from benchmarks.bench import report
from benchmarks.tables import Table, classic
from scorekeeper.store.db.database import Database
from scorekeeper.web.instance import sqlite_in
from tests.server import Server

GAMES, STEP = 5000, 1000
LAST_TAPS = 6


def run(folder):
    with Server(folder / "app") as app, closing(Database(sqlite_in(app.instance))) as database:
        used = uvloop.run(_play(app, database))
    print(", ".join(f"{size:.1f} MB after {number}" for number, size in used.items()))
    report(f"Memory after {GAMES:,} games, to {STEP:,}", used[GAMES], used[STEP], 1.05, "MB")


async def _play(app, database):
    """Each is opened by four streams and tapped to its end. One in a hundred is tapped whole."""
    games, used = [classic(seed) for seed in range(50)], {}
    for number in range(1, GAMES + 1):
        game = games[number % len(games)]
        table = Table(database, app.port, game, game.sequence - LAST_TAPS if number % 100 else 0)
        await table.open()
        while not table.is_over:
            await table.tap()
        table.close()
        if number % STEP == 0:
            used[number] = psutil.Process(app.process.pid).memory_info().rss / 1e6
    return used
