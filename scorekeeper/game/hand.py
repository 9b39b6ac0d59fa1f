"""One hand as it was dealt, bid and played, before any scoring."""

from dataclasses import dataclass, field, replace

from scorekeeper.rules.tricks import leader


@dataclass
class Hand:
    """Only a Record writes to a hand. Bids and tricks are by player, for those said so far."""

    number: int
    cards: int
    dealer: int
    seats: tuple[int, ...] = ()
    """Those who play it, from the dealer's left."""
    order: tuple[int, ...] = ()
    """The same players, as they are asked."""
    trump: str | None = None
    trump_is_turned: bool = True
    bids: dict[int, int] = field(default_factory=dict)
    hidden_bids: frozenset[int] = frozenset()
    """Who has made a bid that the sheet's reader may not see yet."""
    tricks: dict[int, int] = field(default_factory=dict)
    # What stood there before the latest correction.
    old_bids: dict[int, int] = field(default_factory=dict)
    old_tricks: dict[int, int] = field(default_factory=dict)
    old_trump: str | None = None

    def copy(self) -> "Hand":
        return replace(
            self,
            bids=dict(self.bids),
            tricks=dict(self.tricks),
            old_bids=dict(self.old_bids),
            old_tricks=dict(self.old_tricks),
        )

    @property
    def have_bid(self) -> frozenset[int]:
        return self.hidden_bids.union(self.bids)

    @property
    def is_begun(self) -> bool:
        return bool(self.have_bid) or (self.trump_is_turned and self.trump is not None)

    @property
    def is_bid(self) -> bool:
        return len(self.have_bid) == len(self.order)

    @property
    def is_played(self) -> bool:
        return len(self.tricks) == len(self.order)

    @property
    def tricks_bid(self) -> int:
        return sum(self.bids.values())

    @property
    def tricks_left(self) -> int:
        return self.cards - sum(self.tricks.values())

    def made(self, player: int) -> bool | None:
        """Whether the bid was exact, once the player's tricks are known."""
        return self.tricks[player] == self.bids[player] if player in self.tricks else None

    def leader(self, lead: str) -> int:
        """Who plays the first card, once everybody has bid."""
        return leader(lead, self.dealer, self.seats, {p: self.bids[p] for p in self.order})
