import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from io import BytesIO
from itertools import islice

import pytest

from scorekeeper.web import create_app
from scorekeeper.web.middleware import limits
from tests.web.phone import Phone


def at(app, address):
    phone = Phone(app)
    phone.client.environ_base["REMOTE_ADDR"] = address
    return phone


def use_up(app, limit, address="127.0.0.1"):
    """All but the last."""
    with app.test_request_context(environ_base={"REMOTE_ADDR": address}):
        for _ in range(limit.an_hour - 1):
            limits.spend(limit)


def upload(phone):
    return phone.send(phone.open("/import"), cells='{"players": ["Eve", "Finn"], "hands": []}')


@pytest.mark.parametrize(
    ("limit", "ask"),
    [
        (limits.SCOREBOOKS, lambda phone: Phone(phone.client.application).start().response),
        (limits.GAMES, lambda phone: phone.start().response),
        (limits.UPLOADS, lambda phone: upload(phone).response),
        (limits.SHEETS, lambda phone: phone.client.get(f"{phone.address}/sheet.xlsx")),
        (limits.WHOLE_SCOREBOOKS, lambda phone: phone.client.get("/scorebook/backup")),
    ],
    ids=lambda value: getattr(value, "things", ""),
)
def test_past_a_limit_the_refusal_states_it_and_play_goes_on(app, phone, limit, ask):
    playing = at(app, "192.0.2.1")
    playing.start()
    playing.client.environ_base["REMOTE_ADDR"] = "127.0.0.1"
    phone.client, phone.address = playing.client, playing.address
    use_up(app, limit)
    assert ask(phone).status_code == 200
    refused = ask(phone)
    assert (refused.status_code, 0 < int(refused.headers["Retry-After"]) <= 3600) == (429, True)
    assert f"limit of {limit.an_hour:,} {limit.things} an hour" in refused.text
    assert playing.bid(1).text("#question h2") == "Ben bids"


@pytest.mark.parametrize("path", ["/import", "/scorebook/restore"])
@pytest.mark.parametrize("status", [429, 503])
def test_a_refused_upload_is_never_read(app, phone, path, status):
    if status == 429:
        use_up(app, limits.UPLOADS)
        upload(phone)
    else:
        app.extensions["queues"]["files"] = limits.Queue(places=0)
    body = BytesIO(b"cells=" + b"1" * 500_000)
    kind = "application/x-www-form-urlencoded"
    refused = phone.client.post(path, input_stream=body, content_type=kind)
    assert (refused.status_code, body.tell()) == (status, 0)
    assert "Retry-After" in refused.headers
    assert "Try again in" in refused.text
    assert 'form="again"' not in refused.text


def test_an_upload_from_an_expired_page_counts_too(app, phone):
    use_up(app, limits.UPLOADS)
    assert phone.client.post("/import", data={"cells": "1"}).status_code != 429
    refused = upload(phone)
    assert refused.status == 429
    assert "Eve" in refused.fields("#again")["cells"][0]


def test_a_refused_form_is_kept_to_send_again(app, phone):
    use_up(app, limits.GAMES)
    phone.start()
    refused = phone.start(player=["Zoë <b>", "Yan"])
    phone.client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    assert phone.send(refused).text("#question h2") == "Zoë <b> bids"


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 200),
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_a_limit_is_for_one_network(app, first, second, status):
    use_up(app, limits.GAMES, first)
    at(app, first).start()
    assert at(app, second).start().status == status


def test_behind_a_proxy_only_the_address_that_it_added_counts():
    app = create_app({"PROXIES": 1})
    use_up(app, limits.GAMES, "192.0.2.1")

    def start(forwarded):
        phone = Phone(app)
        phone.client.environ_base["HTTP_X_FORWARDED_FOR"] = forwarded
        return phone.start().status

    assert list(map(start, ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"])) == [200, 429, 200]


def test_heavy_work_queues_or_is_refused_and_leaves_threads_for_play(app, phone, monkeypatch):
    phone.start()
    may_finish, places = threading.Event(), limits.PLACES["sheets"]
    monkeypatch.setattr(
        "scorekeeper.files.export.pdf.sheet_pdf", lambda *_: may_finish.wait(60) * b"pdf"
    )

    def download():
        return app.test_client().get(f"{phone.address}/sheet.pdf").status_code

    with ThreadPoolExecutor(limits.THREADS) as threads:
        asked = [threads.submit(download) for _ in range(places + 20)]
        refused = [one.result() for one in islice(as_completed(asked, 60), 20)]
        tapped = threads.submit(phone.bid, 1).result(60)
        may_finish.set()
    assert (set(refused), tapped.text("#question h2")) == ({503}, "Ben bids")
    assert [one.result() for one in asked].count(200) == places
    assert download() == 200


def test_every_heavy_route_exists(app):
    assert set(limits.HEAVY) <= set(app.view_functions)
