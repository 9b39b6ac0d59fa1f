import pytest


@pytest.fixture
def address(phone):
    phone.start(2, cards="3 2")
    phone.tap(trump="spades")
    phone.bid(2, 0)
    phone.take(2)
    return phone.address


def test_the_sheet_marks_bids_tricks_totals_dealer_and_trump(stranger, address):
    page = stranger.open(f"{address}/sheet")
    first = page.html.select("tbody tr")[0]
    assert page.text("tbody tr:first-child td") == "12 bid 2/took 2✓ 1 bid 0/took 1"
    assert [bool(cell.select(".dealt")) for cell in first.select("td")] == [False, True]
    assert first.select_one(".suit")["aria-label"] == "spades"


@pytest.mark.parametrize(("ending", "kind"), [("csv", "text/csv"), ("json", "application/json")])
def test_anybody_with_the_address_can_download_the_sheet(stranger, address, ending, kind):
    reply = stranger.client.get(f"{address}/sheet.{ending}")
    assert (reply.mimetype, "Ben" in reply.text) == (kind, True)
    assert reply.headers["Content-Disposition"].endswith(f".{ending}")


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_the_game_file_is_not_sent_again_while_the_game_is_unchanged(phone, address, encoding):
    def fetch(**headers):
        headers["Accept-Encoding"] = encoding
        return phone.client.get(f"{address}/sheet.json", headers=headers)

    known = {"If-None-Match": fetch().headers["ETag"]}
    assert fetch(**known).status_code == 304
    phone.bid(1)
    assert fetch(**known).status_code == 200


def test_the_rules_card_is_this_games_own(phone):
    phone.start(target=100, lead="dealer")
    card = phone.open(f"{phone.address}/rules").text()
    assert "land on exactly 100" in card
    assert "The dealer leads." in card
