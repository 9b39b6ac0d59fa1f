"""Waitress, set up for many phones that each ask a little."""

import logging
import sys
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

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
        """While a thread sends its reply, waitress's loop would spin and starve that thread.

        Under load this feeds on itself. The loop is woken anyway when the request is done.
        """
        is_sending = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not is_sending and bool(super().writable())


def make_server(app: WSGIApplication, host: str, port: int, threads: int) -> Any:
    listeners: dict[int, Any] = {}
    server = create_server(app, listeners, host=host, port=port, threads=threads, **SETTINGS)
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = PatientChannel
    # It warns whenever a request waits for a thread, which a page's first load makes it do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A tap gives up the interpreter at each read and write. Beside a long import, it would wait
    # Python's usual 5 ms to get it back every time.
    sys.setswitchinterval(0.001)
    return server
