"""The core's wording, made available to templates."""

from collections.abc import MutableMapping
from datetime import date, datetime
from typing import Any

from flask import Flask
from flask.templating import Environment

from scorekeeper.game import commentary, prospects, story, telling
from scorekeeper.game.sealing import without_sealed_bids
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules import words
from scorekeeper.rules.scoring_words import CASE_WORDS, finding_label
from scorekeeper.rules.trump import SUITS, TRUMPS, trump_name
from scorekeeper.web.charts import race_chart
from scorekeeper.web.forms.points import FACTORS
from scorekeeper.web.fragments import Fragments, remembered
from scorekeeper.web.watching import news


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own chain of them is walked again for every include and import."""
        return {**self.globals, **d} if d else self.globals


def init_app(app: Flask) -> None:
    jinja, fragments = app.jinja_env, Fragments()
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        once_a_hand=fragments.once_a_hand,
        once_a_tap=fragments.once_a_tap,
        remembered=remembered,
        news=news,
        say=commentary,
        tell=telling,
        zip=zip,
        story=story,
        prospects=prospects,
        outlook=outlook,
        race_chart=race_chart,
        SUITS=SUITS,
        TRUMPS=TRUMPS,
        CASE_WORDS=CASE_WORDS,
        FACTORS=FACTORS,
    )
    jinja.filters.update(
        counted=words.count,
        figure=words.figure,
        listed=words.listed,
        ordinal=words.ordinal,
        signed=words.signed,
        trump_name=trump_name,
        day=day,
        clock=clock,
        finding_label=finding_label,
    )


def outlook(sheet: Sheet) -> list[str]:
    return prospects.outlook(without_sealed_bids(sheet))


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def clock(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M:%S}"
