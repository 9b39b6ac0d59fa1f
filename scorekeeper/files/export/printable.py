"""A game's sheet with the text that every download shows: heading, result, rules and places."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.game.analysis import story
from scorekeeper.game.details import Details
from scorekeeper.game.scoreboard import Row
from scorekeeper.game.sheet import Sheet
from scorekeeper.language import formats
from scorekeeper.language.formats import figure
from scorekeeper.language.messages import _, lazy
from scorekeeper.wording import commentary, entries
from scorekeeper.wording.house_rules import summary

TITLE = lazy("Oh Hell")
# Told apart with the common kinds of colour blindness, and dark enough for white paper.
INKS = ("#0b5fa5", "#c4500a", "#12805c", "#a3457f", "#222222", "#8a6d00", "#5a9bc8")
_NAMES_IN_A_FILE_NAME = 4


@dataclass(frozen=True)
class RankedPlayer:
    player: int
    place: str
    name: str
    total: str
    made: str
    race: dict[int, int]
    """The total after each hand. Hand 0 is the start."""
    ink: str


@dataclass(frozen=True)
class Printable:
    sheet: Sheet
    details: Details = field(default_factory=Details)
    identity: str | None = None

    @property
    def when_and_where(self) -> str:
        day = self.details.day
        when = formats.day(day, "long") if day else ""
        return " · ".join(filter(None, [when, self.details.place]))

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, [str(TITLE), self.when_and_where]))

    @property
    def result(self) -> str:
        return _(
            "{progress}. {headline}.",
            progress=commentary.progress(self.sheet),
            headline=commentary.headline(self.sheet),
        )

    @property
    def rules(self) -> str:
        return " ".join(summary(self.sheet.rules))

    @property
    def notes(self) -> list[str]:
        return [
            _("{change}.", change=entries.noted(self.sheet.names, note))
            for note in self.sheet.notes
        ]

    @cached_property
    def rows(self) -> list[Row]:
        """The hands so far, then those to come, so that a pencil can take over."""
        return [*self.sheet.rows, *map(Row, self.sheet.hands_to_come())]

    @cached_property
    def standings(self) -> list[RankedPlayer]:
        sheet = self.sheet
        return [
            RankedPlayer(
                player,
                commentary.place(sheet, player),
                sheet.names[player],
                figure(sheet.totals[player]),
                _(
                    "{made} of {played} made",
                    made=sheet.bids_made(player),
                    played=sheet.hands_played(player),
                ),
                story.race(sheet, player),
                INKS[rank % len(INKS)],
            )
            for rank, player in enumerate(sheet.ranking)
        ]

    @property
    def chat_text(self) -> str:
        """A few lines to paste into a group chat."""
        places = (
            _("{place} {name}: {total}", place=one.place, name=one.name, total=one.total).strip()
            for one in self.standings
        )
        return "\n".join([self.heading, self.result, *places]) + "\n"

    def file_name(self, ending: str) -> str:
        """oh-hell-2024-12-25-ann-ben-cat.pdf, with nothing that a file system could mind."""
        names = [self.sheet.names[player] for player in self.sheet.seats]
        if len(names) > _NAMES_IN_A_FILE_NAME:
            who = [f"{len(names)}-players"]
        else:
            who = ["".join(re.findall(r"[^\W_]", name.lower()))[:12] for name in names]
        day = self.details.day.isoformat() if self.details.day else ""
        return f"{'-'.join(filter(None, ['oh-hell', day, *who]))}.{ending}"
