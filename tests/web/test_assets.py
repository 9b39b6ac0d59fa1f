import json
import re
from ast import literal_eval

import pytest

from scorekeeper.language.messages import ENGLISH
from scorekeeper.web import create_app
from scorekeeper.web.assets import assets
from scorekeeper.web.instance import shipped
from scorekeeper.web.phone import bundles
from scorekeeper.web.phone.bundles import BUNDLES
from tests.pseudo_language import PSEUDO
from tests.web.phone import Phone

STATIC = shipped("static")
WRAPPED_MODULE = re.compile(
    r'^modules\["([^"]+)"\] \?\?= \(\(\) => \{$(.*?^return \{[\w, ]*\};)\n\}\)\(\);$',
    re.MULTILINE | re.DOTALL,
)
LITERAL = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
MESSAGE_CALL = rf"\b(_|ngettext|pgettext)\(\s*{LITERAL}(?:,\s*{LITERAL})?"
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
        made = create_app({"TESTING": True, "LANGUAGES": [ENGLISH, PSEUDO]})
    yield made
    made.extensions["database"].close()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def styles(app):
    return Phone(app).open("/").html.select_one("[rel=stylesheet]")["href"]


@pytest.mark.parametrize(("kind", "names"), RELEASED.items(), ids=RELEASED)
def test_every_released_file_answers_under_any_fingerprint(client, kind, names):
    for name in names:
        reply = client.get(f"/static/0ld0ld00/{name}", follow_redirects=True)
        assert (reply.status_code, reply.mimetype) == (200, kind), name
        assert reply.headers["Cache-Control"] == "no-store"


def test_a_redirect_keeps_the_fingerprint_and_the_site_s_prefix(client):
    reply = client.get("/static/0ld0ld00/outbox.js", base_url="http://localhost/cards/")
    assert reply.location == "/cards/static/0ld0ld00/sync/waiting-forms.js"


@pytest.mark.parametrize("name", ["nothing.js", "sync", "sync/", "../pyproject.toml"])
def test_what_is_not_a_static_file_is_not_found(client, name):
    assert client.get(f"/static/0ld0ld00/{name}").status_code == 404


def test_the_styles_are_one_file_that_holds_every_part_once_and_in_order(client, styles):
    reply = client.get(styles)
    listed = re.findall(r'@import "(.+)"', (STATIC / "style.css").read_text())
    assert sorted(STATIC / name for name in listed) == sorted(STATIC.glob("styles/*"))
    parts = [re.sub(rb"(?s)/\*.*?\*/", b"", (STATIC / name).read_bytes()) for name in listed]
    assert [reply.data.count(part) for part in parts] == [1] * len(parts)
    places = [reply.data.index(part) for part in parts]
    assert places == sorted(places)
    assert "@import" not in reply.text
    assert "immutable" in reply.headers["Cache-Control"]


def test_the_service_worker_is_at_the_top_of_the_site_and_all_that_it_keeps_answers(client):
    heading = client.get("/service-worker.js").text.splitlines()[0]
    site = json.loads(heading.removeprefix("const SITE = ").removesuffix(";"))
    assert {f"static/{site['version']}/{name}" for name in BUNDLES} <= set(site["files"])
    for address in (site["shell"], *site["files"]):
        assert client.get(f"/{address}").status_code == 200, address


def modules_run_by(bundle):
    """In the order in which a browser runs them, each with those that it takes names from."""
    text = assets().files[bundle].decode()
    found = {}
    for base in re.findall(r'^import .*"\./(.+)";$', text, re.MULTILINE):
        found |= modules_run_by(base)
    for path, body in re.findall(WRAPPED_MODULE, text):
        found[path] = re.findall(r'= modules\["([^"]+)"\];', body)
    return found


@pytest.mark.parametrize("bundle", BUNDLES)
def test_a_bundle_runs_each_module_after_those_that_it_imports(bundle):
    modules = modules_run_by(bundle)
    order = list(modules)
    assert set(BUNDLES[bundle][1]) <= set(order)
    for place, path in enumerate(order):
        assert set(modules[path]) <= set(order[:place]), path


def test_a_module_that_is_imported_twice_or_for_its_effect_runs_once_and_first(monkeypatch):
    monkeypatch.setattr(bundles, "BUNDLES", {"phone.js": (None, ["phone.js"])})
    modules = {
        "phone.js": 'import "./a/effect.js";\nimport { one as two } from "./shared.js";\n',
        "a/effect.js": 'import * as all from "../shared.js";\n',
        "shared.js": "export const one = 1;\n",
        "unused.js": "",
    }
    joined = re.findall(WRAPPED_MODULE, bundles.bundles(modules)["phone.js"])
    assert [(path, " ".join(body.split())) for path, body in joined] == [
        ("shared.js", "const one = 1; return { one };"),
        ("a/effect.js", 'const all = modules["shared.js"]; return { };'),
        ("phone.js", 'const { one: two } = modules["shared.js"]; return { };'),
    ]


def messages_carried(app, language):
    page = Phone(app).open("/games/new", headers={"Accept-Language": language.code})
    return json.loads(page.html.select_one("#messages[type='application/json']").string)


def messages_said():
    """Read from the bundles as they are sent, and without the extractor that the app uses."""
    text = "".join(assets().files[name].decode() for name in BUNDLES)
    said = set()
    for function, *literals in re.findall(MESSAGE_CALL, text):
        first, second = (literal_eval(literal or '""') for literal in literals)
        keys = {"_": first, "ngettext": f"{first}\0{second}", "pgettext": f"{first}\x04{second}"}
        said.add(keys[function])
    return said


def test_a_page_carries_exactly_the_messages_of_its_scripts_and_compiled_templates(app):
    carried, said = messages_carried(app, PSEUDO).keys(), messages_said()
    assert len(said) > 100
    assert (said - carried, carried - said) == (set(), set())


def test_a_message_is_carried_with_its_placeholders_and_each_of_its_plural_forms(app):
    carried = messages_carried(app, PSEUDO)
    assert carried["Player {number}"] == "⟦Player ⟧{number}"
    assert carried["{n} card\0{n} cards"] == {
        "one": "{n}⟦ card⟧",
        **dict.fromkeys(["few", "many", "other"], "{n}⟦ cards⟧"),
    }


def test_an_english_page_carries_no_messages(app):
    assert messages_carried(app, ENGLISH) == {}
