def test_the_home_page_resumes_unfinished_games_and_lists_finished_ones(phone):
    phone.start(2, cards="1")
    phone.bid(1, 1)
    phone.take(1)
    phone.start(3)
    home = phone.open("/")
    assert "Ann wins with 11" in home.text("#finished")
    assert [link["href"] for link in home.html.select("#playing a")] == [phone.address]


def test_older_games_are_a_tap_away(phone):
    for number in range(11):
        phone.start(player=["Ann", f"No. {number}"])
    older = phone.open("/").html.find("a", string="Older")["href"]
    assert phone.open(older).text(".games b") == "Ann and No. 0"


def test_a_wrong_address_says_so(phone):
    page = phone.open("/games/nowhere")
    assert (page.status, "no game at this address" in page.text()) == (404, True)
