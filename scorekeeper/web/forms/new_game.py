"""The forms that start a game."""

import secrets

from wtforms import HiddenField, StringField

from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.players import MOST_PLAYERS, likeness
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.choices import Choice, Options
from scorekeeper.web.forms.fields import (
    Form,
    Repeated,
    stripped,
)

DRAW = "draw"
MOST_CHIPS = 16


class TicketForm(Form):
    """A form with a random ticket, by which a request that is sent twice is recognised."""

    ticket = HiddenField(default=lambda: secrets.token_urlsafe(12))

    @property
    def ticket_text(self) -> str:
        return self.ticket.data or ""


def _first_dealers() -> Options:
    seats = {seat: _("Player {number}", number=seat + 1) for seat in range(MOST_PLAYERS)}
    return {None: _("The last player"), DRAW: _("Draw for us")} | seats


class SeatsForm(TicketForm):
    player = Repeated()
    seat = StringField(filters=[stripped])
    first_dealer = Choice(lazy("Who deals first"), _first_dealers)

    def take_seat(self) -> None:
        """Put the name of the chip that was tapped into the first empty box."""
        boxes = self.boxes
        if self.seat.data and "" in boxes:
            boxes[boxes.index("")] = self.seat.data
            self.player.data = boxes

    def chips(self, known: dict[str, str]) -> dict[str, bool]:
        """The scorebook's people, and whether each is seated."""
        seated = {likeness(name) for name in self.names}
        return {known[person]: person in seated for person in list(known)[:MOST_CHIPS]}

    @property
    def boxes(self) -> list[str]:
        return self.player.data + [""] * (MOST_PLAYERS - len(self.player.data))

    @property
    def names(self) -> list[str]:
        return [name for name in self.player.data if name.strip()]

    def dealer(self) -> int | None:
        """The first dealer's seat, once the empty boxes are left out."""
        box = self.first_dealer.data
        if box is None or not self.names:
            return None
        if box == DRAW:
            return secrets.randbelow(len(self.names))
        if not self.boxes[box].strip():
            raise Refusal(_("Player {number} is to deal first, but has no name.", number=box + 1))
        return len([name for name in self.boxes[:box] if name.strip()])
