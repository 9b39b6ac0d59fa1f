"""The forms that start a game."""

import secrets

from scorekeeper.rules.players import MOST_PLAYERS, likeness
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.fields import Choice, Form, Repeated, Typed

DRAW = "draw"
MOST_CHIPS = 16


class TicketForm(Form):
    """The ticket tells a repeated request from a new one."""

    ticket = Typed(default=lambda: secrets.token_urlsafe(12))


class SeatsForm(TicketForm):
    player = Repeated()
    seat = Typed()
    first_dealer = Choice(
        "Who deals first",
        {None: "The last player", DRAW: "Draw for us"}
        | {seat: f"Player {seat + 1}" for seat in range(MOST_PLAYERS)},
    )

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
            raise Refusal(f"Player {box + 1} is to deal first, but has no name.")
        return sum(bool(name.strip()) for name in self.boxes[:box])
