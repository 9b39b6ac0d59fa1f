"""Every field of every page, filled with what no form would send. None may break the server."""

import pytest

from scorekeeper.web.middleware import limits

ODD = ["\0", "9" * 30, "-1", "x" * 5000, "²"]
QUERY_FIELDS = "player rules year page playing finished before me key preset paper first_day"


@pytest.fixture
def pages(app, phone):
    phone.start(3, cards="2 2")
    phone.bid(1, 0, 0)
    phone.take(2)
    address = phone.address.removeprefix("/games/")
    kinds = app.jinja_env.globals["mishap_forms"]()
    return {
        rule.build(
            {name: {"address": address, "kind": kind}.get(name, 1) for name in rule.arguments}
        )[1]
        for rule in app.url_map.iter_rules()
        for kind in kinds
        if "GET" in rule.methods and rule.endpoint not in limits.HEAVY
    }


def test_in_an_address(phone, pages):
    for path in pages:
        for odd in ODD:
            query = dict.fromkeys(QUERY_FIELDS.split(), odd)
            assert phone.client.get(path, query_string=query | {"key": ""}).status_code < 500
            assert phone.client.get(path, query_string={"player": odd}).status_code < 500
            assert phone.client.get(path.replace("/1", f"/{odd}")).status_code < 500
    for odd in ODD:
        assert phone.open(f"/games/{odd}".replace("\0", "%00")).status == 404


def test_in_a_form(phone, pages):
    tried = 0
    for path in sorted(pages):
        page = phone.open(path)
        for form in page.html.select("form[method=post]")[:1]:
            sent, action = page.fields("form[method=post]"), form.get("action", path)
            for name, odd in ((name, odd) for name in sent for odd in ODD[:4]):
                assert phone.client.post(action, data=sent | {name: odd}).status_code < 500, name
                tried += 1
    assert tried > 400


def test_an_overlong_address_is_refused_with_its_limit(phone):
    page = phone.open(f"/history?player={'x' * 9000}")
    assert (page.status, "8,000 characters" in page.text()) == (414, True)
