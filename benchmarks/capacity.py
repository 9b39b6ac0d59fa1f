"""How many tables this machine holds with the 99th percentile under 200 ms.

Each table taps every 5 s, and its scorekeeper and three watchers poll every 1.5 s, as the script
does. Time counts from when a request was due, so queueing counts too.
The load comes through a pool of connections, as from a proxy, and shares the machine.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from random import Random
from statistics import quantiles

import psutil

from scorekeeper.game.game import start
from scorekeeper.game.simulation import simulate
from scorekeeper.rules.house import Agreement
from scorekeeper.store import games, scorebooks
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.migrate import migrate
from tests.playing import NAMES
from tests.postgresql import PostgreSQL, find_tools
from tests.server import Server
from tests.wire import Jar, Reply

TAP_EVERY, POLL_EVERY, WATCHERS = 5, 1.5, 3
WARM_UP, SECONDS, SLOWEST_MS = 20, 30, 200
CONNECTIONS, STEP = 32, 50


def run(folder, first=250):
    processes = max(2, psutil.cpu_count())
    for title, number in (("SQLite, 1 process", 1), (f"SQLite, {processes} processes", processes)):
        _search(title, folder, f"sqlite:///{folder / f'games-{number}.sqlite'}", number, first)
    if not find_tools():
        print("PostgreSQL's server isn't installed.")
        return
    with PostgreSQL() as postgresql:
        title = f"PostgreSQL, {processes} processes"
        _search(title, folder, postgresql.new_database(), processes, first, postgresql)


def _search(title, folder, url, processes, tables, postgresql=None):
    print(title)
    held = {}
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(url)))
        migrate(database)
        settings = {"DATABASE_URL": url, "SECRET_KEY": scorebooks.new_key() * 2}
        servers = [
            stack.enter_context(Server(folder / f"process-{n}", **settings))
            for n in range(processes)
        ]
        while tables and tables not in held:
            held[tables] = _trial(database, servers, tables, postgresql)
            tables += STEP if held[tables] else -STEP
    print(f"  holds {max((n for n in held if held[n]), default=0)} tables")


def _trial(database, servers, tables, postgresql):
    load = Load(servers, postgresql)
    asyncio.run(load.apply(_deal(database, tables)))
    slowest = {kind: quantiles(times, n=100)[98] for kind, times in sorted(load.times.items())}
    print(
        f"  {tables} tables: 99th percentile",
        ", ".join(f"{ms:.0f} ms for {kind}s" for kind, ms in slowest.items()),
        f"| {sum(map(len, load.times.values())) / SECONDS:.0f} a second,",
        f"{load.errors} errors | cores:",
        ", ".join(f"{who} {cores:.2f}" for who, cores in load.cores.items()),
    )
    return max(slowest.values()) < SLOWEST_MS and not load.errors


def _deal(database, tables):
    """Classic games at every stage, each in a scorebook of its own."""
    random, dealt = Random(tables), []
    for _ in range(tables):
        scorebook, address = scorebooks.create(database, scorebooks.new_key()), scorebooks.new_key()
        game = simulate(start(NAMES[:4], Agreement()), random, hands=random.randint(1, 22))
        games.create(database, scorebook.id, address, game)
        dealt.append((f"/games/{address}", scorebook.key))
    return dealt


class Phone:
    def __init__(self, path, pool, **cookies):
        self.path, self.pool, self.page, self.jar = path, pool, None, Jar()
        self.jar.cookies = cookies

    async def ask(self, form=None, headers=None):
        request = self.jar.request(self.path, form, headers)
        reply = await self.pool.exchange(request)
        self.jar.take(reply)
        if reply.status == 200 and (not self.page or _revision(reply) > _revision(self.page)):
            self.page = reply
        return reply.status

    async def poll(self):
        seen = self.page and {"If-None-Match": self.page.headers["etag"]}
        return await self.ask(headers=seen) in (200, 304)

    async def tap(self):
        while not self.page:
            await asyncio.sleep(0.1)
        key = self.page.some_key(Random(self.page.body[:99]))
        return await self.ask(self.page.form | key) == 303 and await self.ask() == 200


def _revision(page):
    return int(page.headers["etag"].strip('W/"'))


class Pool:
    def __init__(self, port):
        self.port, self.idle, self.places = port, [], asyncio.Semaphore(CONNECTIONS)

    async def exchange(self, request):
        async with self.places:
            reader, writer = (
                self.idle.pop(0)
                if self.idle
                else await asyncio.open_connection("127.0.0.1", self.port)
            )
            writer.write(request)
            reply = Reply(await reader.readuntil(b"\r\n\r\n"))
            reply.body = await reader.readexactly(reply.length)
            if reply.headers.get("connection") == "close":
                writer.close()
            else:
                self.idle.append((reader, writer))
        return reply


class Load:
    def __init__(self, servers, postgresql):
        self.pools = [Pool(server.port) for server in servers]
        self.times, self.errors = defaultdict(list), 0
        self.processes = {"app": [psutil.Process(server.process.pid) for server in servers]}
        if postgresql:
            self.processes["database"] = [psutil.Process(postgresql.pid)]
        self.began = time.monotonic()

    async def apply(self, tables):
        self.began, random = time.monotonic(), Random(1)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._count_cores())
            for number, (path, key) in enumerate(tables):
                pool = self.pools[number % len(self.pools)]
                keeper = Phone(path, pool, scorebooks=key)
                tasks.create_task(self._repeat(keeper, Phone.tap, TAP_EVERY, random.random()))
                for phone in [keeper, *(Phone(path, pool, me=str(n)) for n in range(WATCHERS))]:
                    tasks.create_task(self._repeat(phone, Phone.poll, POLL_EVERY, random.random()))
        for _, writer in (pair for pool in self.pools for pair in pool.idle):
            writer.close()

    async def _repeat(self, phone, action, every, phase):
        # Phones arrive over the first half of the warm-up.
        due = self.began + phase * every + (phase * 997 % 1) * WARM_UP / 2
        while due < self.began + WARM_UP + SECONDS:
            await asyncio.sleep(due - time.monotonic())
            is_answered = await action(phone)
            self.errors += not is_answered
            if due >= self.began + WARM_UP:
                self.times[action.__name__].append((time.monotonic() - due) * 1000)
            due = max(due + every, time.monotonic())

    async def _count_cores(self):
        await asyncio.sleep(WARM_UP)
        before = self._seconds_used()
        await asyncio.sleep(SECONDS)
        self.cores = {
            who: (now - before[who]) / SECONDS for who, now in self._seconds_used().items()
        }

    def _seconds_used(self):
        used = {
            who: sum(sum(one.cpu_times()[:4]) for top in tops for one in [top, *top.children()])
            for who, tops in self.processes.items()
        }
        return used | {
            "load": time.process_time(),
            "stolen": getattr(psutil.cpu_times(), "steal", 0),
        }
