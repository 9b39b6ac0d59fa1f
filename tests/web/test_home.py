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


def test_a_listed_game_shows_its_note_and_says_how_far_it_got_only_if_not_played_out(phone):
    phone.start(2, cards="1")
    phone.bid(1, 1)
    phone.take(1)
    phone.send(phone.open(f"{phone.address}/details"), note="Gran's birthday")
    phone.start(2, cards="1 1")
    home = phone.open("/")
    assert home.text("#finished small").endswith("scoring, 1 hand · Gran's birthday")
    assert home.text("#playing small").endswith("Hand 1 of 2")
