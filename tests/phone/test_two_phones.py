"""Two phones' real scripts play against the real app, over a network that drops and repeats.

The script asks and this process answers, a line of JSON at a time, so a seed's run never varies.
"""

import json
import shutil
import subprocess
from collections import Counter
from datetime import datetime

import pytest

from scorekeeper.game.codec import encode_rules
from scorekeeper.store import games
from scorekeeper.web import new_entries
from scorekeeper.web.phone import sent_batch
from scorekeeper.web.phone.game_state import milliseconds, moment_at, plain_entry
from tests.phone.node import lay_out
from tests.playing import new_game
from tests.web.phone import Phone, twin_of

RULES = [
    {"bidding": "together"},
    {},
    {"bidding": "together", "noting": "misses"},
]
MUST_BE_MET = {
    *("dropped", "reply lost", "late", "repeated", "overtaken", "tap while away"),
    *("conflict", "withdrawn", "deleted", "ours", "theirs", "apart"),
    *("bid", "tricks", "misses", "trump", "undo", "misdeal", "adjust", "join", "correct-bid"),
    *("bid from a seat", "already in", "hidden bid entered again"),
}


class Clock(datetime):
    """The server's clock, which is set to the phones'."""

    milliseconds = 0

    @classmethod
    def now(cls, tz=None):
        return moment_at(cls.milliseconds)


class Host:
    """Each method answers the script's call of that name."""

    def __init__(self, app, seeds):
        self.app, self.seeds, self.met = app, iter(seeds), Counter()

    def next_table(self):
        self.seed = next(self.seeds, None)
        if self.seed is None:
            return None
        self.browsers = {who: Phone(self.app) for who in ("owner", "pencil", "seat")}
        self.seat_token = self.browsers["seat"].client.get("/token.json").json["csrf_token"]
        game = new_game(3, schedule=(2, 1, 2, 3, 2, 1), **RULES[self.seed % len(RULES)])
        start = {"names": game.names, "first_dealer": 2, "rules": encode_rules(game.rules)}
        return {"seed": self.seed, "start": start, "agreement": encode_rules(game.agreement)}

    def request(self, who, path, method="GET", headers=None, body=None, is_lost=False):
        browser = twin_of(self.browsers[who]) if is_lost else self.browsers[who]
        reply = browser.client.open(path, method=method, headers=headers, data=body)
        assert reply.status_code < 500
        return {"status": reply.status_code, "json": reply.get_json(silent=True)}

    def send_form(self, address, form):
        """Whether the bid was taken without a remark."""
        client = twin_of(self.browsers["seat"]).client
        reply = client.post(f"/games/{address}", data=form | {"csrf_token": self.seat_token})
        with client.session_transaction() as session:
            return reply.status_code == 303 and "_flashes" not in session

    def share(self, address, seat):
        if self._stored(address) is None:
            return False
        owner = self._owner(address)
        self.browsers["pencil"].open(owner.give("pencil"))
        self.browsers["seat"].open(owner.give(f"seat-{seat}"))
        return True

    def take_the_pencil_back(self, address):
        self._owner(address).take_back("pencil")

    def delete(self, address):
        owner = self._owner(address)
        owner.send(owner.open(f"{owner.address}/details"), "#delete")

    def count(self, met):
        self.met.update(met)

    def check(self, address, games, taps):
        for saved_games in games:
            assert address in [saved["address"] for saved in saved_games]
            for saved in saved_games:
                self._check_is_the_servers(saved)
        log = self._log(address)
        check_each_was_tapped_once(log, [tap["entry"] for own in taps for tap in own])
        for own in taps:
            check_none_is_lost(log, [tap["entry"] for tap in own if not tap.get("was_told")])

    def check_kept(self, games, address, last):
        assert address not in [saved["address"] for saved in games]
        for saved in games:
            self._check_is_the_servers(saved)
        assert self._log(games[0]["address"])[-1] == last

    def _check_is_the_servers(self, saved):
        log = self._log(saved["address"])
        assert (saved["confirmed"], saved.get("trouble")) == (len(log), None)
        for ours, theirs in zip(saved["entries"], log, strict=True):
            if ours["kind"] == "hidden-bid":
                # Its number is the server's alone, until all have bid.
                assert theirs["kind"] in ("bid", "correct-bid")
                ours = ours | {"kind": theirs["kind"], "bid": theirs["bid"]}
            assert ours == theirs

    def _owner(self, address):
        owner = twin_of(self.browsers["owner"])
        owner.address = f"/games/{address}"
        return owner

    def _stored(self, address):
        return games.load(self.app.extensions["database"], address)

    def _log(self, address):
        stored = self._stored(address)
        timed = zip(stored.game.entries, stored.times, strict=True)
        return [plain_entry(entry) | {"at": milliseconds(time)} for entry, time in timed]


def said(entry):
    return json.dumps(entry | {"at": None}, sort_keys=True)


def check_each_was_tapped_once(log, taps):
    """An entry has its tap's time, unless that is before the entry that it follows."""
    unused, latest = sorted(taps, key=lambda tap: -tap["at"]), 0
    for entry in log:
        fitting = [tap for tap in unused if tap | {"at": max(tap["at"], latest)} == entry]
        assert fitting, entry
        unused.remove(fitting[0])
        latest = entry["at"]


def check_none_is_lost(log, taps):
    lost = Counter(map(said, taps)) - Counter(map(said, log))
    misdeals = {entry["hand"] for entry in log if entry["kind"] == "misdeal"}
    # A bid that was already in needs no remark, once the hand has been dealt again.
    for tap in map(json.loads, lost):
        assert tap["kind"] == "bid", tap
        assert tap["hand"] in misdeals, tap


def play(app, folder, monkeypatch, seeds):
    for module in (games, new_entries, sent_batch):
        monkeypatch.setattr(module, "datetime", Clock)
    host, pipe = Host(app, seeds), subprocess.PIPE
    command = [shutil.which("node"), "tests/phone/scripts/two-phones.js"]
    with subprocess.Popen(command, cwd=lay_out(folder), stdin=pipe, stdout=pipe) as script:
        for line in script.stdout:
            question = json.loads(line)
            Clock.milliseconds = question.pop("now")
            try:
                answer = getattr(host, question.pop("call"))(**question)
            except AssertionError as error:
                error.add_note(f"with seed {host.seed}")
                raise
            script.stdin.write(json.dumps(answer).encode() + b"\n")
            script.stdin.flush()
    assert script.returncode == 0, f"with seed {host.seed}"
    return host.met


@pytest.mark.parametrize(
    "seeds", [range(18), pytest.param(range(18, 200), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_both_phones_end_equal_to_the_server_and_no_tap_is_lost_without_a_word(
    app, tmp_path, monkeypatch, seeds
):
    met = play(app, tmp_path / "node", monkeypatch, seeds)
    assert MUST_BE_MET - met.keys() == set()
    assert min(met["conflict"], met["reply lost"], met["repeated"]) >= len(seeds)
