"""A scorekeeper's thumb."""

from tests.playing import NAMES

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}


class Table:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.taps = 0

    def start(self, names=NAMES[:4], **rules):
        self.page.goto(f"{self.site}/games/new")
        for seat, name in enumerate(names):
            self.page.locator("[name=player]").nth(seat).fill(name)
        if rules:
            self.page.get_by_text("Change the rules").click()
        for name, value in rules.items():
            self.choose(name, value)
        self.page.get_by_role("button", name="Start").click()
        self.page.wait_for_selector(".pad")
        self.page.wait_for_load_state()
        self.address = self.page.url
        return self

    def choose(self, name, value):
        control = self.page.locator(f"[name={name}]")
        control.first.wait_for(state="attached")
        if self.page.locator(f"select[name={name}]").count():
            control.select_option(str(value))
        elif control.first.get_attribute("type") == "radio":
            self.page.check(f"[name={name}][value='{value}']")
        else:
            control.fill(str(value))

    @property
    def sequence(self):
        return int(self.page.input_value("#tap [name=sequence]"))

    def wait_for(self, sequence):
        self.page.wait_for_selector(f"#tap [name=sequence][value='{sequence}']", state="attached")

    def tap(self, name, value=None):
        before = self.sequence
        self.page.tap(f"button[name={name}]" + ("" if value is None else f"[value='{value}']"))
        self.wait_for(before + 1)
        self.taps += 1

    def bid(self, *numbers):
        for number in numbers:
            self.tap("bid", number)

    def take(self, *numbers):
        for number in numbers:
            self.tap("tricks", number)

    def play_hand(self, names, bids, tricks):
        """Answer whatever the screen asks, with the numbers by player."""
        for key, said in (("bid", bids), ("tricks", tricks)):
            while self.page.locator(f".pad [name={key}]").count():
                self.tap(key, said[names.index(self.text("#question bdi"))])

    def more(self, item):
        self.page.get_by_text("More", exact=True).click()
        self.page.locator(".menu").get_by_text(item).click()

    def change(self, item, **answers):
        self.more(item)
        for name, value in answers.items():
            self.choose(name, value)
        self.page.locator(".start button").click()

    def end(self):
        self.page.get_by_text("More", exact=True).click()
        self.tap("end")

    def text(self, selector):
        return " ".join(" ".join(self.page.locator(selector).all_text_contents()).split())

    def game_file(self):
        return self.page.request.get(f"{self.address}/sheet.json").json()
