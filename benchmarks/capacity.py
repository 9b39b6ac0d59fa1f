"""Many tables at once: how soon a tap is confirmed, and seen by the table's watchers.

Time counts from when a tap was due, so queueing counts too. The load shares the machine.
"""

import asyncio
import gc
import time
from contextlib import ExitStack, closing, suppress
from random import Random
from statistics import quantiles

import psutil
import uvloop
from playwright.async_api import async_playwright

from benchmarks.bench import report
from benchmarks.tables import Table, classic
from scorekeeper.cli.server import allow_many_files
from scorekeeper.store import scorebooks
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.migrate import migrate
from tests.browser import chromium
from tests.postgresql import PostgreSQL, find_tools
from tests.server import Server

TAP_EVERY, WARM_UP, SECONDS = 5, 10, 40
TABLES, SLOWEST_MS, MOST_MB = 1000, 200, 300
FEWER_TABLES, SLOWEST_ON_SCREEN_MS = 300, 100
TABLES_TO_A_TV = 10
# The table that a real browser watches taps faster, so that there are enough taps to count.
WATCHED_TAP_EVERY = 0.25
# By revision, the time at the end of the first frame that shows it.
STOPWATCH = """() => {
    window.painted = {};
    new MutationObserver(() => {
        const { revision } = document.getElementById("screen").dataset;
        requestAnimationFrame(() => setTimeout(() => (painted[revision] ??= Date.now())));
    }).observe(document.body, { subtree: true, attributeFilter: ["data-revision"] });
}"""


def run(folder):
    allow_many_files()
    trial(folder, f"sqlite:///{folder / 'fewer.sqlite'}", FEWER_TABLES, with_a_screen=True)
    for processes in (1, 2):
        trial(folder, f"sqlite:///{folder / f'{processes}.sqlite'}", TABLES, processes)
    if not find_tools():
        print("PostgreSQL's server isn't installed.")
        return
    with PostgreSQL() as postgresql:
        trial(folder, postgresql.new_database(), TABLES, 2, postgresql)


def trial(folder, url, number, processes=1, postgresql=None, with_a_screen=False):
    """As behind the Caddyfile's proxy, a game's phones all meet the same process."""
    print(f"{number} tables on {url.partition(':')[0]}, {processes} process(es)")
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(url)))
        migrate(database)
        settings = {"DATABASE_URL": url, "SECRET_KEY": scorebooks.new_key() * 2}
        servers = [
            stack.enter_context(Server(folder / f"process-{n}", **settings))
            for n in range(processes)
        ]
        load = Load(servers, postgresql)
        watched = with_a_screen and Table(database, servers[0].port, classic(0), 0)
        uvloop.run(load.apply(_deal(database, servers, number), watched))
    load.report()


def _deal(database, servers, number):
    """Classic games at every stage, each with enough taps left."""
    random, games = Random(number), [classic(seed) for seed in range(50)]
    tables = []
    for n in range(number):
        game, port = games[n % len(games)], servers[n % len(servers)].port
        played = random.randrange(game.sequence - (WARM_UP + SECONDS) // TAP_EVERY)
        tables.append(Table(database, port, game, played, random.randrange(TABLES_TO_A_TV) == 0))
    return tables


class Load:
    def __init__(self, servers, postgresql):
        self.processes = {"app": [psutil.Process(server.process.pid) for server in servers]}
        if postgresql:
            self.processes["database"] = [psutil.Process(postgresql.pid)]
        self.taps, self.on_screen = [], []

    async def apply(self, tables, watched):
        for table in tables:
            await table.open()
        # The load's own pauses would be counted against the server.
        gc.disable()
        self.began, random = time.monotonic(), Random(1)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._count_cores())
            for table in tables:
                tasks.create_task(self._play(table, self.began + random.random() * TAP_EVERY))
            if watched:
                tasks.create_task(self._watch(watched))
        gc.enable()
        await asyncio.sleep(1)
        self.megabytes = max(one.memory_info().rss for one in self.processes["app"]) / 1e6
        for table in tables:
            table.close()

    def report(self):
        confirmed = [at - due for _table, _revision, due, at in self.taps]
        both = [max(at, table.seen_at(revision)) - due for table, revision, due, at in self.taps]
        cores = ", ".join(f"{who} {cores:.2f}" for who, cores in self.cores.items())
        print(f"  {len(both)} taps, 99% confirmed in {_slowest(confirmed):.0f} ms. Cores: {cores}")
        report("  99% confirmed and seen, to the limit", _slowest(both), SLOWEST_MS, 1)
        report("  A process's memory, to the limit", self.megabytes, MOST_MB, 1, "MB")
        if self.on_screen:
            what = f"  99% of {len(self.on_screen)} on Chromium's screen, to the limit"
            report(what, _slowest(self.on_screen), SLOWEST_ON_SCREEN_MS, 1)

    async def _play(self, table, due):
        while due < self.began + WARM_UP + SECONDS:
            await asyncio.sleep(due - time.monotonic())
            revision = await table.tap()
            if due >= self.began + WARM_UP:
                self.taps.append((table, revision, due, time.monotonic()))
            await table.tell_the_story()
            due += TAP_EVERY

    async def _watch(self, table):
        await table.open()
        async with async_playwright() as playwright:
            browser = await chromium.launch(playwright)
            page = await browser.new_page(viewport={"width": 390, "height": 844})
            await page.goto(f"http://127.0.0.1:{table.port}{table.path}")
            await page.evaluate(STOPWATCH)
            await asyncio.sleep(self.began + WARM_UP - time.monotonic())
            tapped = {}
            while time.monotonic() < self.began + WARM_UP + SECONDS and not table.is_over:
                now = time.time()
                tapped[await table.tap()] = now
                await asyncio.sleep(WATCHED_TAP_EVERY)
            painted = {int(n): at / 1000 for n, at in (await page.evaluate("painted")).items()}
        table.close()
        for revision, at in tapped.items():
            self.on_screen.append(min(t for n, t in painted.items() if n >= revision) - at)

    async def _count_cores(self):
        await asyncio.sleep(WARM_UP)
        before = self._seconds_used()
        await asyncio.sleep(SECONDS)
        self.cores = {
            who: (now - before[who]) / SECONDS for who, now in self._seconds_used().items()
        }

    def _seconds_used(self):
        used = {who: sum(map(_seconds_of, tops)) for who, tops in self.processes.items()}
        return used | {
            "load": time.process_time(),
            "stolen": getattr(psutil.cpu_times(), "steal", 0),
        }


def _seconds_of(process):
    """With its children's. One that has ended is counted in its parent."""
    seconds = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return seconds


def _slowest(seconds):
    return quantiles(seconds, n=100, method="inclusive")[98] * 1000
