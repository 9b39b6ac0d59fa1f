"""A scorekeeper on a bare socket. It costs so little that a timing is nearly all the server's."""

import gzip
import json
import re
import socket
from functools import cached_property
from urllib.parse import urlencode

from tests.playing import NAMES


class Reply:
    def __init__(self, head):
        status, *lines = head.decode("latin-1").rstrip().split("\r\n")
        pairs = [line.split(": ", 1) for line in lines]
        self.status = int(status.split()[1])
        self.headers = {name.lower(): value for name, value in pairs}
        self.cookies = [value for name, value in pairs if name.lower() == "set-cookie"]
        self.length = int(self.headers.get("content-length", 0))
        self.size, self.body = len(head) + self.length, b""

    @cached_property
    def content(self):
        return gzip.decompress(self.body) if "content-encoding" in self.headers else self.body

    @cached_property
    def text(self):
        return self.content.decode()

    @property
    def form(self):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.text))

    @property
    def keys(self):
        """The numbers that may be tapped, each as the field that it sends."""
        found = re.findall(r'<button name="(bid|tricks)" value="(\d+)"([^>]*)>', self.text)
        return [{name: int(number)} for name, number, rest in found if "disabled" not in rest]

    def some_key(self, random):
        """A low one, as at a real table, so that most players are asked for their tricks."""
        keys = self.keys
        return random.choice(keys[: max(2, len(keys) // 3)])


class Jar:
    """One browser's cookies, and its requests as bytes."""

    def __init__(self):
        self.cookies, self.headers = {}, {}

    def request(self, path, form=None, headers=None):
        """A form is its fields, or a body that is already written."""
        body = form if isinstance(form, str) else urlencode(form or {}, doseq=True)
        sent = {"Host": "127.0.0.1", "Accept-Encoding": "gzip"} | self.headers
        if self.cookies:
            sent["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        if form is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent["Content-Length"] = len(body)
        lines = "".join(f"{name}: {value}\r\n" for name, value in (sent | (headers or {})).items())
        return f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()

    def take(self, reply):
        self.cookies.update(cookie.split(";")[0].split("=", 1) for cookie in reply.cookies)


class Wire:
    def __init__(self, port):
        self.port, self.jar, self.socket = port, Jar(), None

    def ask(self, path, form=None, headers=None):
        try:
            reply = self._exchange(self.jar.request(path, form, headers))
        except OSError:
            self.hang_up()
            raise
        self.jar.take(reply)
        if reply.headers.get("connection") == "close":
            self.hang_up()
        return reply

    def follow(self, path, form=None):
        reply = self.ask(path, form)
        if reply.status == 303:
            self.address = reply.headers["location"]
            reply = self.ask(self.address)
        return reply

    def start(self, players=4, **fields):
        form = self.ask("/games/new").form | {"player": NAMES[:players]} | fields
        self.page = self.follow("/games/new", form)
        assert self.page.status == 200, self.page.text
        return self.page

    def tap(self, key):
        """The page stays if the tap fails, so that the same tap can be sent again."""
        reply = self.follow(self.address, self.page.form | key)
        if reply.status == 200:
            self.page = reply
        return reply

    def game_file(self):
        return json.loads(self.ask(f"{self.address}/sheet.json").text)

    def hang_up(self):
        if self.socket:
            self.socket.close()
        self.socket = None

    __del__ = hang_up

    def _exchange(self, request):
        self.socket = self.socket or socket.create_connection(("127.0.0.1", self.port), 60)
        self.socket.sendall(request)
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._receive()
        head, end, body = received.partition(b"\r\n\r\n")
        reply = Reply(head + end)
        while len(body) < reply.length:
            body += self._receive()
        reply.body = body
        return reply

    def _receive(self):
        if not (received := self.socket.recv(1 << 16)):
            raise ConnectionError("The server hung up.")
        return received
