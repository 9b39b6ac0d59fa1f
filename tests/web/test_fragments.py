"""A page with parts drawn earlier is the page that a fresh process would draw."""

import re
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings

from scorekeeper.store import games, passes, scorebooks
from scorekeeper.web import create_app
from scorekeeper.web.fragment_cache import Fragments
from tests import strategies


@pytest.fixture
def apps(monkeypatch):
    keeping = create_app()
    with monkeypatch.context() as patch:
        for name in ("once_a_hand", "once_a_tap"):
            patch.setattr(Fragments, name, lambda *_, caller: caller())
        forgetful = create_app()
    with closing(keeping.extensions["database"]), closing(forgetful.extensions["database"]):
        yield keeping, forgetful


def pages(app, address, cookies):
    for name, value in cookies:
        client = app.test_client()
        client.set_cookie(name, value)
        for page in ("", "/sheet"):
            reply = client.get(f"/games/{address}{page}")
            assert reply.status_code == 200
            yield re.sub(
                r'name="(csrf_token|ticket)"( type="hidden")? value="[^"]*"', "", reply.text
            )


@pytest.mark.slow
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.games(mishaps=True))
def test_after_any_entry_and_for_anybody(apps, game):
    database, address = apps[0].extensions["database"], scorebooks.new_key()
    scorebook = scorebooks.servers_own(database)
    games.create(database, scorebook.id, address, game.as_of(0))
    game_id = games.load(database, address).id
    for player in (None, 0, 1):
        passes.give(database, game_id, player, from_owner=True)
    keys = [("passes", one.key) for one in passes.of(database, game_id)]
    cookies = [("scorebooks", scorebook.key), ("me", "1"), *keys]
    for entry in game.entries:
        games.append(database, games.load(database, address), entry)
        kept, fresh = (list(pages(app, address, cookies)) for app in apps)
        assert kept == fresh
