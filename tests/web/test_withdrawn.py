"""A phone is told when it loses a right, and only a phone that had it."""

import pytest

from scorekeeper.web import create_app
from tests.web.phone import Phone


@pytest.fixture
def second_device(phone, stranger):
    phone.start()
    [link] = phone.open("/scorebook/key").values("input[readonly]")
    stranger.open(link)
    return stranger


def replace_key(phone):
    phone.send(phone.open("/scorebook/key"), "form:has([name=replaces])")


@pytest.mark.parametrize(
    ("what", "words"), [("pencil", "The pencil"), ("seat-1", "Your seat link")]
)
def test_a_link_that_is_taken_back_is_told_until_that_is_put_away(
    app, phone, stranger, what, words
):
    phone.start()
    assert not stranger.open(phone.give(what)).text(".withdrawn")
    phone.take_back(what)
    for _ in range(2):
        assert f"{words} was taken back" in stranger.open(phone.address).text(".withdrawn")
    assert not Phone(app).open(phone.address).text(".withdrawn")
    assert not stranger.open(stranger.page.html.select_one(".withdrawn a")["href"]).text(".notice")


def test_a_phone_that_keeps_its_seat_is_told_of_the_pencil_even_after_the_end(phone, stranger):
    phone.start()
    for what in ("pencil", "seat-0"):
        stranger.open(phone.give(what))
    phone.tap(end="")
    phone.take_back("pencil")
    assert "The pencil" in stranger.open(phone.address).text(".withdrawn")


def test_a_new_link_ends_the_notice(phone, stranger):
    phone.start()
    stranger.open(phone.give("seat-0"))
    phone.take_back("seat-0")
    assert not stranger.open(phone.give("seat-0")).text(".withdrawn")


def test_a_new_key_is_told_to_the_other_device_and_not_to_its_maker(phone, second_device):
    replace_key(phone)
    assert "key that this phone had" in second_device.open(phone.address).text(".withdrawn")
    assert "has a new key" in second_device.open("/").text(".notice")
    for device in (second_device, phone):
        assert [device.open(path).text(".notice") for path in ("/", phone.address)] == ["", ""]


def test_an_erasure_is_news_only_to_the_other_device(phone, second_device):
    home = phone.send(phone.open("/scorebook/erase"), word="erase")
    assert home.text(".notice") == "The scorebook is erased."
    assert "or was erased" in second_device.open("/").text(".notice")


def test_the_key_of_a_server_on_another_port_is_not_taken_for_a_withdrawn_one(phone, tmp_path):
    phone.start()
    phone.open("/")
    settings = {"SECRET_KEY": "another", "DATABASE_URL": f"sqlite:///{tmp_path}/other.sqlite"}
    other = create_app({"TESTING": True, **settings})
    there = Phone(other)
    there.client._cookies = phone.client._cookies
    assert not there.open("/").text(".notice")
    there.start()
    assert [phone.open(path).text(".notice") for path in ("/", phone.address)] == ["", ""]
    other.extensions["database"].close()
