from scorekeeper.store import scorebooks


def test_anybody_else_with_the_address_only_sees(phone, stranger):
    phone.start()
    page = stranger.open(phone.address)
    assert (page.text("#question h2"), page.html.select("form, button")) == ("Ann bids", [])


def test_the_owner_of_another_scorebook_cannot_keep_score(phone, stranger):
    phone.start()
    own_form = stranger.start().fields()
    for path in (phone.address, f"{phone.address}/again"):
        assert stranger.client.post(path, data=own_form | {"bid": 1}).status_code == 403
    assert phone.game_file()["hands"] == []


def test_a_key_link_opens_its_scorebook_and_costs_the_browser_none_it_had(app, phone, stranger):
    key = scorebooks.servers_own(app.extensions["database"]).key
    phone.start(player=["Old", "Game"])
    assert phone.open(f"/scorebook?key={key}").response.request.full_path == "/?"
    assert phone.open(phone.address).html.select(".pad")
    phone.start(player=["New", "Game"])
    assert phone.open("/").text(".games b") == "New and Game Old and Game"
    assert stranger.open(f"/scorebook?key={key}").text(".games b") == "New and Game"


def test_a_wrong_key_opens_nothing(phone):
    page = phone.open(f"/scorebook?key={'x' * 22}")
    assert ("opens no scorebook" in page.text(".notice"), page.response.request.query_string) == (
        True,
        b"",
    )
    assert phone.client.get_cookie("scorebooks") is None


def test_the_cookies_work_over_plain_http_and_are_hidden_from_scripts(phone):
    phone.start()
    for cookie in map(phone.client.get_cookie, ["scorebooks", "scorekeeper-session"]):
        assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)


def test_the_browser_may_send_our_own_referer_and_no_other(phone):
    assert phone.start().response.headers["Referrer-Policy"] == "same-origin"


def test_an_oversized_form_is_refused_with_its_limit(phone):
    page = phone.start(cards="1 " * 40_000)
    assert (page.status, "64 KB" in page.text()) == (413, True)


def test_a_token_is_no_good_to_another_session_or_site(phone, stranger):
    form = phone.start().fields() | {"bid": 1}
    stranger.open(phone.give("pencil"))

    def status(sender, site=None, **changes):
        https = {"base_url": "https://localhost", "headers": {"Referer": site}} if site else {}
        return sender.client.post(phone.address, data=form | changes, **https).status_code

    assert [status(phone), status(phone, "https://localhost/")] == [303, 303]
    assert [status(stranger), status(phone, "https://other.example/")] == [400, 400]
    assert [status(phone, csrf_token=token) for token in ("", "x", "x")] == [400, 400, 400]
