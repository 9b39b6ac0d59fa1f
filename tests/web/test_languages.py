"""Each request is answered in the language that its browser asks for."""

from contextlib import closing

import pytest
from flask import render_template_string

from scorekeeper.language.messages import ENGLISH, Language, current_language
from scorekeeper.web import create_app
from scorekeeper.web.languages import best_language
from tests.pseudo_language import PSEUDO

IN_PSEUDO = {"headers": {"Accept-Language": PSEUDO.code}}


@pytest.fixture
def app():
    made = create_app({"TESTING": True, "LANGUAGES": [ENGLISH, PSEUDO]})
    with closing(made.extensions["database"]):
        yield made


@pytest.mark.parametrize(
    ("header", "code"),
    [
        (None, "en"),
        ("nl", "nl"),
        ("NL-be, en;q=0.5", "nl"),
        ("fr, nl;q=0.3, en;q=0.8", "en"),
        ("pt-br", "pt_BR"),
        ("nl;q=0", "en"),
        ("fr, *", "en"),
        (";;q=,-", "en"),
    ],
)
def test_the_language_is_the_one_that_the_browser_likes_best(header, code):
    assert best_language(header, [ENGLISH, Language("nl"), Language("pt_BR")]).code == code


@pytest.mark.parametrize("path", ["/", "/nowhere", "/games/new/save"])
def test_a_page_or_an_error_page_says_which_language_it_is_in(phone, path):
    for options, code, name in ((IN_PSEUDO, "ru", "⟦Oh Hell⟧"), ({}, "en", "Oh Hell")):
        page = phone.open(path, **options)
        assert (page.html.html["lang"], page.text("title").split(" · ")[-1]) == (code, name)
        assert page.response.headers["Cache-Control"] == "no-store"
        assert current_language() is ENGLISH


def test_a_static_file_is_the_same_in_every_language(phone):
    path = phone.open("/").html.select_one("[rel=stylesheet]")["href"]
    reply = phone.client.get(path, **IN_PSEUDO)
    assert reply.data == phone.client.get(path).data
    assert "Accept-Language" not in reply.vary


@pytest.mark.parametrize(
    "call",
    [
        '_("<b>{name}</b>", name=name|bdi)',
        'pgettext("a test", "<b><bdi>{name}</bdi></b>", name=name)',
        'ngettext("{name}", "<b><bdi>{name}</bdi></b>", 2, name=name)',
    ],
)
def test_a_message_is_markup_and_its_values_are_text(app, call):
    with app.test_request_context():
        drawn = render_template_string("{{ " + call + " }}", name='<i>"{n}')
    assert drawn == "<b><bdi>&lt;i&gt;&#34;{n}</bdi></b>"
