"""Made-up tables whose phones do what the script does, each on connections of its own."""

import asyncio
import json
import re
import time
from contextlib import suppress
from random import Random

from scorekeeper.game.entries import Tricks
from scorekeeper.game.game import start
from scorekeeper.game.simulation import simulate
from scorekeeper.rules.house import Agreement
from scorekeeper.store import games, scorebooks
from scorekeeper.web.phone.game_state import plain_entry
from tests.playing import NAMES
from tests.wire import Jar, Reply

WATCHERS = 3
_REVISION = re.compile(rb'"revision":(\d+)')


def classic(seed):
    return simulate(start(NAMES[:4], Agreement()), Random(seed))


def batch(jar, token, path, follows, entry):
    """The request that the script sends for one tap."""
    sent = {"follows": follows, "entries": [plain_entry(entry) | {"at": int(time.time() * 1000)}]}
    body = json.dumps(sent).encode()
    headers = {"X-CSRFToken": token, "Content-Type": "application/json"}
    return jar.request(f"{path}/entries", {}, headers | {"Content-Length": len(body)}) + body


class Stream(asyncio.Protocol):
    """Notes when each revision of a game arrives."""

    def __init__(self):
        self.seen, self.revision = {}, -1
        self.opened = asyncio.get_running_loop().create_future()

    def data_received(self, data):
        for revision in map(int, _REVISION.findall(data)):
            self.seen |= dict.fromkeys(range(self.revision + 1, revision + 1), time.monotonic())
            self.revision = revision
        if self.seen and not self.opened.done():
            self.opened.set_result(None)


class Line:
    """One connection for requests, which is kept open."""

    def __init__(self, port):
        self.port, self.reader, self.writer = port, None, None

    async def exchange(self, request):
        """As a browser does, it asks again if the server has closed an idle connection."""
        if self.reader:
            with suppress(ConnectionError, asyncio.IncompleteReadError, RuntimeError):
                return await self._exchange(request)
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._exchange(request)

    async def _exchange(self, request):
        self.writer.write(request)
        reply = Reply(await self.reader.readuntil(b"\r\n\r\n"))
        reply.body = await self.reader.readexactly(reply.length)
        return reply

    def close(self):
        if self.writer:
            self.writer.close()


class Table:
    """A game in a scorebook of its own, stored up to some entry. Its taps are the rest."""

    def __init__(self, database, port, game, played, has_tv=False):
        scorebook, address = scorebooks.create(database, scorebooks.new_key()), scorebooks.new_key()
        games.create(database, scorebook.id, address, game.as_of(played))
        self.port, self.path, self.game, self.played = port, f"/games/{address}", game, played
        self.jar, self.line, self.tv = Jar(), Line(port), has_tv and Line(port)
        self.jar.cookies["scorebooks"] = scorebook.key
        self.streams, self.transports, self.revision = [], [], 0

    @property
    def is_over(self):
        return self.played == self.game.sequence

    async def open(self):
        reply = await self.line.exchange(self.jar.request("/token.json"))
        self.jar.take(reply)
        self.token = json.loads(reply.text)["csrf_token"]
        watching = Jar().request(f"{self.path}/events?outlook")
        for request in [self.jar.request(f"{self.path}/events"), *[watching] * WATCHERS]:
            loop = asyncio.get_running_loop()
            transport, stream = await loop.create_connection(Stream, "127.0.0.1", self.port)
            transport.write(request)
            await stream.opened
            self.streams.append(stream)
            self.transports.append(transport)

    async def tap(self):
        """Give the revision that the tap made."""
        entry = self.game.entries[self.played]
        reply = await self.line.exchange(batch(self.jar, self.token, self.path, self.played, entry))
        assert reply.status == 200, reply.text
        self.played, self.revision = self.played + 1, self.revision + 1
        return self.revision

    async def tell_the_story(self):
        """A TV fetches it when a hand has been scored."""
        last, coming = self.game.entries[self.played - 1], self.game.entries[self.played :]
        if self.tv and isinstance(last, Tricks) and coming and coming[0].hand > last.hand:
            reply = await self.tv.exchange(Jar().request(f"{self.path}/story"))
            assert reply.status == 200, reply.text

    def seen_at(self, revision):
        """By the last of the watchers."""
        return max(stream.seen.get(revision, float("inf")) for stream in self.streams[1:])

    def close(self):
        for connection in filter(None, [self.line, self.tv, *self.transports]):
            connection.close()
