import re
from gettext import NullTranslations
from urllib.parse import urljoin

import pytest

from scorekeeper.language.messages import Language, speaking
from scorekeeper.web import create_app
from scorekeeper.web.instance import shipped
from scorekeeper.web.presenters.script_messages import MESSAGES, script_messages
from tests.web.phone import Phone

STATIC = shipped("static")
RELEASED = {
    "text/javascript": [
        *["device.js", "keyboard.js", "live.js", "new-game.js", "outbox.js", "screen.js"],
        *["service-worker.js", "share.js", "table.js"],
    ],
    "text/css": ["style.css"],
    "image/png": ["icon-180.png", "icon-192.png", "icon-512.png"],
    "image/svg+xml": ["icon.svg"],
    "application/manifest+json": ["app.webmanifest"],
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCOREKEEPER_INSTANCE", str(tmp_path_factory.mktemp("instance")))
        patch.delenv("SCOREKEEPER_DATABASE_URL", raising=False)
        made = create_app({"TESTING": True})
    yield made
    made.extensions["database"].close()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def styles(app):
    return Phone(app).open("/").html.select_one("[rel=stylesheet]")["href"]


def with_imports(client, address):
    """The text of a script and of all that it imports, by address."""
    reply = client.get(address)
    assert reply.status_code == 200, address
    found = {address: reply.text}
    for name in re.findall(r'from "(\..+)";', reply.text):
        found |= with_imports(client, urljoin(address, name))
    return found


@pytest.mark.parametrize(("kind", "names"), RELEASED.items(), ids=RELEASED)
def test_every_released_file_answers_under_any_fingerprint(client, kind, names):
    for name in names:
        reply = client.get(f"/static/0ld0ld00/{name}", follow_redirects=True)
        assert (reply.status_code, reply.mimetype) == (200, kind), name
        assert reply.headers["Cache-Control"] == "no-store"


def test_a_redirect_keeps_the_fingerprint_and_the_site_s_prefix(client):
    reply = client.get("/static/0ld0ld00/outbox.js", base_url="http://localhost/cards/")
    assert reply.location == "/cards/static/0ld0ld00/sync/outbox.js"


@pytest.mark.parametrize("name", ["nothing.js", "sync", "sync/", "../pyproject.toml"])
def test_what_is_not_a_static_file_is_not_found(client, name):
    assert client.get(f"/static/0ld0ld00/{name}").status_code == 404


def test_the_styles_are_one_file_that_holds_every_part_once_and_in_order(client, styles):
    reply = client.get(styles)
    listed = re.findall(r'@import "(.+)"', (STATIC / "style.css").read_text())
    assert sorted(STATIC / name for name in listed) == sorted(STATIC.glob("styles/*"))
    places = [reply.data.index((STATIC / name).read_bytes()) for name in listed]
    assert places == sorted(places)
    assert "@import" not in reply.text
    assert "immutable" in reply.headers["Cache-Control"]


def test_the_service_worker_is_registered_at_the_top_of_the_site(client, styles):
    device = urljoin(styles, "sync/device.js")
    [address] = re.findall(r'new URL\("(.+)", import.meta.url\)', client.get(device).text)
    assert urljoin(f"http://localhost/cards{device}", address).endswith("/cards/service-worker.js")


@pytest.mark.parametrize("script", MESSAGES)
def test_a_script_has_the_messages_that_it_says_and_no_others(client, styles, script):
    source = "".join(with_imports(client, urljoin(styles, script)).values())
    first_arguments = " ".join(re.findall(r"(?<!function )\bsay\(([^,)]+)", source))
    assert set(re.findall(r'"(\w+)"', first_arguments)) == set(MESSAGES[script])


def test_a_page_carries_only_its_own_script_s_messages(app):
    block = Phone(app).open("/games/new").html.select_one("#script-messages")
    assert (block["type"], block.string) == ("application/json", '{"player": "Player {number}"}')


def test_script_messages_are_translated_with_their_placeholders_left_in():
    class Dutch(NullTranslations):
        def gettext(self, message):
            return {"Player {number}": "Speler {number}"}[message]

    with speaking(Language("nl", Dutch())):
        assert script_messages(["new-game.js"]) == {"player": "Speler {number}"}
