"""The Uvicorn web server, set up for many phones that hold a connection open."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

import uvicorn

from scorekeeper.cli.bridge import Bridge

# The most that every macOS lets a process ask for. Each connection is an open file.
WANTED_FILES = 10_240
BACKLOG = 2048
LARGEST_HEAD = 32_000
IDLE_SECONDS = 30
STOPPING_SECONDS = 5
_TICK_SECONDS = 0.2
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def open_sockets(host: str, port: int) -> list[socket.socket]:
    """One for each address of the host. On Windows too, a port that is in use is refused."""
    sockets: list[socket.socket] = []
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    for family, address in dict.fromkeys((one[0], str(one[4][0])) for one in found):
        sockets.append(socket.create_server((address, port), family=family, backlog=BACKLOG))
        port = sockets[0].getsockname()[1]
    return sockets


def allow_many_files() -> int:
    """Ask the system for room for many connections, and say how many files may be open."""
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if most == resource.RLIM_INFINITY else min(WANTED_FILES, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted


def serve(
    site: WSGIApplication,
    sockets: list[socket.socket],
    threads: int,
    beside: Callable[[], Coroutine[Any, Any, None]],
) -> None:
    """Serve until Ctrl+C or SIGTERM. `beside` runs meanwhile, and is cancelled first."""
    config = uvicorn.Config(
        Bridge(site, threads),
        # The other parser is quicker, but sets no limit to a request's head.
        http="h11",
        h11_max_incomplete_event_size=LARGEST_HEAD,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        # The app decides whether to believe these, by SCOREKEEPER_PROXIES.
        proxy_headers=False,
        headers=[("server", "scorekeeper")],
        backlog=BACKLOG,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    server, most_connections = uvicorn.Server(config), allow_many_files() * 3 // 4

    async def run() -> None:
        task = asyncio.create_task(beside())
        keeping_room = asyncio.create_task(_keep_room(server, most_connections))
        keeping_room.add_done_callback(lambda _done: task.cancel())
        await server.serve(sockets)

    # A full collection stops all taps, so it is rare, and needn't walk the libraries too.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=config.get_loop_factory()) as loop,
    ):
        loop.run(run())


async def _keep_room(server: uvicorn.Server, most: int) -> None:
    """While there are too many connections, close the idle ones, so that a new tap finds room."""
    earlier: set[Any] = set()
    while not server.should_exit:
        await asyncio.sleep(_TICK_SECONDS)
        now = server.server_state.connections
        if len(now) > most:
            # One that has just come may not have sent its request yet.
            for connection in now & earlier:
                connection.shutdown()
        earlier = set(now)
