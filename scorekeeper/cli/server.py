"""The Waitress web server, tuned for many phones that send small requests."""

import gc
import logging
import re
import sys
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ThreadedTaskDispatcher

_LIVE = re.compile(r"^/games/[^/]+(/sheet|/sheet\.json|/history)?$")

SETTINGS: dict[str, Any] = {
    "ident": "scorekeeper",
    # Each phone keeps a connection open. On Windows, select() takes no more than 512.
    "connection_limit": 500,
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    "cleanup_interval": 10,
    # Waitress stores a body before the app sees it. The app's own limits are lower, and say more.
    "max_request_body_size": 128_000_000,
    "max_request_header_size": 32_000,
    # The app decides whether to believe these, by SCOREKEEPER_PROXIES.
    "clear_untrusted_proxy_headers": False,
}


class PatientChannel(HTTPChannel):
    def writable(self) -> bool:
        """False while a worker thread is sending its reply.

        Otherwise waitress's loop spins and starves that thread.
        The loop is woken anyway when the request is done.
        """
        is_sending = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not is_sending and bool(super().writable())


class PollsApart(ThreadedTaskDispatcher):
    """Polls queue for one thread of their own, so no number of watchers holds up a tap.

    They barely wait for the database, and on more threads they would fight for the interpreter.
    """

    def __init__(self, threads: int) -> None:
        super().__init__()
        self.set_thread_count(threads)
        self._polls = ThreadedTaskDispatcher()
        self._polls.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        is_conditional = not request.error and "IF_NONE_MATCH" in request.headers
        if is_conditional and request.command == "GET" and _LIVE.search(request.path):
            self._polls.add_task(task)
        else:
            super().add_task(task)


def make_server(app: WSGIApplication, host: str, port: int, threads: int) -> Any:
    listeners: dict[int, Any] = {}
    server = create_server(
        app, listeners, _dispatcher=PollsApart(threads), host=host, port=port, **SETTINGS
    )
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = PatientChannel
    # It warns whenever a request waits for a thread, which a page's first load makes it do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A tap gives up the interpreter at each read and write. Beside a long import, it would wait
    # Python's usual 5 ms to get it back every time.
    sys.setswitchinterval(0.001)
    # A full collection stops all taps, so it needn't walk the libraries too.
    gc.freeze()
    return server
