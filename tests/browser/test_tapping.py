from playwright.sync_api import expect

from tests.playing import NAMES

SECOND_DIGIT_MS = 700


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_already_on_its_way_does_not_become_the_next_hands_first_bid(open_phone, script):
    table = open_phone(java_script_enabled=script).start(cards="3 3")
    table.bid(1, 1, 1, 1)
    key = middle(table.page, ".pad [value='0']")
    table.take(3)
    # Hold the curtain at half a second, so that the test doesn't race it.
    table.page.eval_on_selector(
        ".curtain",
        "e => { e.style.animation = 'none'; e.offsetTop; e.style.animation = '';"
        " const [a] = e.getAnimations(); a.pause(); a.currentTime = 500 }",
    )
    table.page.touchscreen.tap(*key)
    table.page.eval_on_selector(".curtain", "e => e.getAnimations()[0].finish()")
    table.bid(2)
    assert table.game_file()["hands"][1]["bids"] == [None, 2, None, None]


def test_a_name_ends_a_one_card_hand(open_phone, script):
    table = open_phone(java_script_enabled=script).start()
    table.bid(0, 0, 1, 1)
    table.tap("taker", 2)
    assert table.text(".points") == "+10 +10 +11 0"


def test_back_and_reload_neither_repeat_nor_lose_an_entry(open_phone, script):
    table = open_phone(java_script_enabled=script).start(cards="5")
    table.bid(1, 2)
    table.page.reload()
    table.page.get_by_role("link", name="Sheet").click()
    table.page.go_back()
    table.bid(3)
    assert table.game_file()["hands"][0]["bids"] == [1, 2, 3, None]


def test_the_keyboards_digits_are_keys_and_the_question_is_spoken(open_phone):
    table = open_phone().start(cards="13")
    # The keys are drawn before the script that listens to the keyboard has arrived.
    table.page.wait_for_selector("html.script")
    # With the clock held, "12" is one number however slowly this machine types it.
    table.page.clock.install(time=0)
    table.page.clock.pause_at(3600)
    for sequence, typed in enumerate(["3", "12"], start=1):
        table.page.keyboard.type(typed)
        table.wait_for(sequence)
    table.page.keyboard.type("1")
    table.page.clock.run_for(SECOND_DIGIT_MS)
    table.wait_for(3)
    assert table.game_file()["hands"][0]["bids"] == [3, 12, 1, None]
    table.page.keyboard.press("Backspace")
    table.wait_for(4)
    assert table.text("#spoken") == "Ben bid 12. Cat bids 15 of 13 bid."


def test_an_unsent_tap_is_named_and_the_next_player_asked_in_the_server_s_words(open_phone):
    table = open_phone(service_workers="block").start(["{taps} $&", "<b>Ben", "Cat"], cards="3")
    page = table.page
    page.wait_for_selector("html.script")
    held = []
    page.route(table.address, lambda route: held.append(route))
    page.tap("[name=trump][value=hearts]")
    page.tap("[name=bid][value='2']")
    assert table.text("#question p") == "Saving: hearts, {taps} $& 2"
    assert page.locator("#question h2 > *").all_text_contents() == ["", "<b>Ben", " bids"]


def test_the_preview_follows_the_names_and_the_rules(open_phone):
    table = open_phone()
    page = table.page
    page.goto(f"{table.site}/games/new")
    page.get_by_label("Player 1", exact=True).click()
    page.keyboard.type("\n".join(NAMES[:5]))
    expect(page.locator("#summary")).to_contain_text("19 hands")
    page.get_by_text("Change the rules").click()
    table.choose("most", 11)
    expect(page.locator("#hands-result")).to_contain_text("the deck has 52")
    table.choose("first_dealer", 1)
    page.get_by_label("Move player 2 up").click()
    page.get_by_label("Remove player 3").click()
    expect(page.locator("#hands-result")).to_contain_text("21 hands")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".name")).to_have_text(["Ben", "Ann", "Dan", "Eve"])
    assert table.text(".latest p") == "Ben deals first"


def test_choosing_a_preset_fills_in_its_rules(open_phone):
    table = open_phone()
    page = table.page
    page.goto(f"{table.site}/games/new")
    page.get_by_text("Change the rules").click()
    table.choose("preset", "kachuful")
    expect(page.get_by_label("The order of trumps")).to_have_value(
        "spades, diamonds, clubs, hearts"
    )
    table.choose("scoring", "own")
    page.fill("[name=made_points]", "7")
    expect(page.locator("#scoring-result td")).to_have_text(["10", "0", "0", "7"])
