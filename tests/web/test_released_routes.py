"""Every route of the release f793b96 still answers, with the status that it is meant to give."""

import shutil
from contextlib import closing

import pytest

from scorekeeper.store.db.engines import sqlite_at
from scorekeeper.web import create_app
from tests.formats import released
from tests.formats.released import DELETED, RUNNING, owner_of

ROUTES = [tuple(route) for route in released.recorded()["routes"]]
MISHAPS = "misdeal penalty dealer cards join leave sit-out seats deck rename scoring hands"
EXAMPLES = {
    "/games/<address>/undelete": f"{DELETED}/undelete",
    "/games/<address>": RUNNING,
    "<kind>": "penalty",
    "<int:number>": "1",
    "<int:player>": "1",
    "<key>": "results",
    # A page that was left open asks by a fingerprint that is no longer current.
    "<fingerprint>/<filename>": "0123456789ab/style.css",
}
REDIRECTING_PAGES = {"/scorebook", "/games/<address>/open"}
# The status of each form, when it is sent with these fields alone.
FORMS = {
    "/blank-sheet": (200, {"player": ["Ann", "Ben"]}),
    "/games/new": (303, {"player": ["Ann", "Ben"]}),
    "/games/new/save": (200, {"rules_name": "Ours", "scoring": "fives"}),
    "/games/new/forget": (200, {}),
    "/games/new/scoring": (200, {}),
    "/games/<address>": (303, {"bid": "1"}),
    "/games/<address>/again": (303, {}),
    "/games/<address>/change/<kind>": (303, {"player": "0", "points": "5", "reason": "a revoke"}),
    "/games/<address>/hands/<int:number>": (303, {"player": "0", "bid": "1", "confirmed": ""}),
    "/games/<address>/pencil": (303, {}),
    "/games/<address>/seats/<int:player>": (303, {}),
    "/games/<address>/details": (303, {"day": "2024-01-02"}),
    "/games/<address>/delete": (303, {}),
    "/games/<address>/undelete": (303, {}),
    "/import": (422, {"cells": "milk, eggs"}),
    "/players": (303, {"player": "gus", "name": "Gustav"}),
    "/scorebook/erase": (303, {"word": "erase", "scorebook": "1"}),
    "/scorebook/key": (303, {}),
    "/scorebook/restore": (422, {}),
    "/scorebook/switch/<int:number>": (303, {}),
}


def path_of(rule):
    for placeholder, example in EXAMPLES.items():
        rule = rule.replace(placeholder, example)
    return rule


def app_on(path):
    return create_app({"TESTING": True, "INSTANCE": path.parent, "DATABASE_URL": sqlite_at(path)})


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    path = released.database_in(tmp_path_factory.mktemp("released"))
    app_on(path).extensions["database"].close()
    return path


@pytest.fixture
def owner(migrated, tmp_path):
    app = app_on(shutil.copy(migrated, tmp_path / "copy.sqlite"))
    with closing(app.extensions["database"]):
        yield owner_of(app)


def test_every_page_and_download_answers(owner):
    wanted = {
        path_of(rule): 303 if rule in REDIRECTING_PAGES else 200
        for method, rule in ROUTES
        if method == "GET"
    }
    wanted |= {f"{RUNNING}/change/{kind}": 200 for kind in MISHAPS.split()}
    wanted["/health"] = 200
    assert {path: owner.client.get(path, buffered=True).status_code for path in wanted} == wanted


@pytest.mark.parametrize("rule", [rule for method, rule in ROUTES if method == "POST"])
def test_every_form_is_taken(owner, rule):
    status, fields = FORMS[rule]
    tap = owner.open(RUNNING).fields("#tap")
    hidden = {"csrf_token": tap["csrf_token"], "sequence": tap["sequence"]}
    hidden["ticket"] = owner.open("/games/new").fields()["ticket"]
    assert owner.client.post(path_of(rule), data=hidden | fields).status_code == status
