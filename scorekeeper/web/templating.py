"""The core's wording, made available to templates."""

from datetime import datetime

from flask import Flask

from scorekeeper.game import commentary, telling
from scorekeeper.rules import words
from scorekeeper.rules.scoring_words import CASE_WORDS, scoring_label
from scorekeeper.rules.trump import SUITS, TRUMPS, trump_name
from scorekeeper.web.forms.points import FACTORS


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        say=commentary,
        tell=telling,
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
        scoring_label=scoring_label,
    )


def day(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%B %Y}"


def clock(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M:%S}"
