"""A reader of a game's events, on a bare socket."""

import json
import socket
from http.client import HTTPResponse

from tests.wire import Jar, Wire

PATIENCE = 20


class Stream:
    def __init__(self, port, address, jar=None, query=""):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.sendall((jar or Jar()).request(f"{address}/events{query}"))
        self.reply = HTTPResponse(self.socket)
        self.reply.begin()
        self.status, self.entries, self.text = self.reply.status, [], ""

    def next_event(self):
        """Its name and content, or None when the stream has ended."""
        lines = [self.reply.readline().decode() for _line in range(3)]
        if not lines[0]:
            return None
        self.text += "".join(lines)
        name, content = (line.partition(": ")[2].strip() for line in lines[:2])
        content = json.loads(content)
        if name == "game":
            self.entries[content["first"] :] = content["entries"]
        return name, content

    def until(self, is_awaited):
        """The first state of the game of which that holds."""
        while event := self.next_event():
            if event[0] == "game" and is_awaited(event[1]):
                return event[1]
        raise AssertionError("The stream has ended.")

    def until_it_has(self, count):
        while len(self.entries) != count:
            self.until(bool)
        return self.entries

    def ends(self):
        """Whether it does so before it has been silent long enough for a ping."""
        while event := self.next_event():
            if event[0] == "ping":
                return False
        return True

    def close(self):
        self.reply.close()
        self.socket.close()

    __del__ = close


def scorekeeper_at(server, **rules):
    wire = Wire(server.port)
    wire.start(**{"cards": "5 5"} | rules)
    return wire


def bids(entries):
    return [entry.get("bid") for entry in entries]
