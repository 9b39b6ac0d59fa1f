"""The core's wording, made available to templates."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from scorekeeper.game.analysis import prospects, story
from scorekeeper.language import formats
from scorekeeper.rules.trump import SUITS, TRUMPS, trump_name
from scorekeeper.web.forms.points import FACTORS
from scorekeeper.web.fragment_cache import Fragments, remembered
from scorekeeper.web.presenters.charts import race_chart
from scorekeeper.web.presenters.watcher import news
from scorekeeper.wording import commentary, entries
from scorekeeper.wording.scoring import CASE_WORDS, finding_label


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
        tell=entries,
        zip=zip,
        story=story,
        prospects=prospects,
        outlook=prospects.outlook,
        race_chart=race_chart,
        SUITS=SUITS,
        TRUMPS=TRUMPS,
        CASE_WORDS=CASE_WORDS,
        FACTORS=FACTORS,
    )
    jinja.filters.update(
        counted=formats.count,
        figure=formats.figure,
        listed=formats.listed,
        ordinal=formats.ordinal,
        signed=formats.signed,
        trump_name=trump_name,
        day=formats.day,
        clock=formats.clock,
        finding_label=finding_label,
    )
