"""A scorekeeper whose script sends each tap, on a bare socket."""

import json

from benchmarks.bench import timed
from benchmarks.tables import batch, classic
from tests.wire import Wire


class Scripted(Wire):
    def start_classic(self, seed):
        self.start()
        self.token = json.loads(self.ask("/token.json").text)["csrf_token"]
        self.waiting = list(enumerate(classic(seed).entries))

    def timed_tap(self):
        request = batch(self.jar, self.token, self.address, *self.waiting.pop(0))
        return timed(200, self._exchange, request)
