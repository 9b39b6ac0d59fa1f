import json

from tests.playing import NAMES


def test_the_classic_game_takes_seven_taps_a_hand_and_survives_a_restart(
    open_phone, server, script
):
    table = open_phone(java_script_enabled=script).start()
    totals = [0] * 4
    for number, cards in enumerate([*range(1, 14), *range(12, 0, -1)], start=1):
        tricks = [(cards + seat) // 4 for seat in range(4)]
        misses = number % 3
        bids = [took if seat != misses else took + 1 for seat, took in enumerate(tricks)]
        totals = [totals[seat] + tricks[seat] + 10 * (seat != misses) for seat in range(4)]
        table.taps = 0
        assert table.text("h1").startswith(f"{cards} card")
        if number == 10:
            table.bid(bids[1])
            server.restart()
        table.play_hand(NAMES, bids, tricks)
        assert table.taps <= 7
    assert table.game_file()["totals"] == totals
    assert table.text(".winner h2") == f"Dan wins with {totals[3]}"
    table.page.get_by_role("button", name="Play again").tap()
    table.page.wait_for_selector(".pad")
    assert table.text("#question h2") == "Ben bids"


def test_a_real_game_is_tapped_in_to_its_recorded_totals(open_phone, real_game):
    path, totals = real_game
    game = json.loads(path.read_text())
    rules = game["rules"]
    table = open_phone().start(
        game["players"],
        first_dealer=game["first_dealer"],
        deck=rules["deck"],
        cards=" ".join(map(str, rules["schedule"])),
        scoring=rules["scoring"],
    )
    for hand in game["hands"]:
        table.play_hand(game["players"], hand["bids"], hand["tricks"])
    assert table.text(".places b") == " ".join(map(str, sorted(totals, reverse=True)))
    assert table.game_file()["totals"] == totals
