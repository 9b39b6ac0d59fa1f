"""Entries that a phone made on its own, fitted onto a game that may have moved on meanwhile."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.game import entries as e
from scorekeeper.game.checks import play
from scorekeeper.game.checks.mishaps import allow
from scorekeeper.game.game import Game, check_room
from scorekeeper.game.hidden_bids import is_hidden
from scorekeeper.game.sheet import Sheet, advance
from scorekeeper.language.messages import _
from scorekeeper.rules.bidding import TOGETHER
from scorekeeper.rules.refusal import Refusal


class MovedOn(Refusal):
    """The game has got other entries meanwhile, which the sender's don't fit."""

    def __init__(self) -> None:
        super().__init__(_("The game has moved on, so that tap wasn't recorded. Here it is now."))


@dataclass(frozen=True)
class Batch:
    follows: int
    """How many of the game's entries the phone had."""
    entries: Sequence[e.Entry]
    assumed: Mapping[int, int] = field(default_factory=dict)
    """By the index of its entry, what the phone took each hidden bid to be."""


@dataclass(frozen=True)
class Fit:
    new: list[int]
    """The indexes of the batch's entries that the game doesn't have yet."""
    bids_already_in: list[int]
    """The players whose hidden bid was in already, with the same number or another."""


def fit(game: Game, sheet: Sheet, batch: Batch) -> Fit:
    """Which entries to add. Each is checked as if it were tapped now."""
    if not 0 <= batch.follows <= game.sequence:
        raise MovedOn
    walk = _Walk(batch.entries, sheet.rules.bidding == TOGETHER)
    for entry in game.entries[batch.follows :]:
        walk.meet(entry)
    new = walk.rest()
    for index in new:
        try:
            entry = allowed(game, sheet, batch.entries[index])
        except Refusal:
            if game.sequence > batch.follows and walk.others:
                raise MovedOn from None
            raise
        game = game.after(entry)
        sheet = advance(sheet, game, [entry])
    guesses = [(bid, batch.assumed[n]) for n, bid in enumerate(game.entries) if n in batch.assumed]
    for bid, guess in [*guesses, *((theirs, ours.bid) for theirs, ours in walk.doubled)]:
        # While a bid is hidden the answer must not depend on it, or guessing would find it.
        if isinstance(bid, e.Bid) and bid.bid != guess and not is_hidden(bid, sheet):
            raise MovedOn
    met = [*(theirs for theirs, _ours in walk.doubled), *walk.matched]
    return Fit(
        new, sorted({bid.player for bid in met if isinstance(bid, e.Bid) and is_hidden(bid, sheet)})
    )


def allowed(game: Game, sheet: Sheet, entry: e.Entry) -> e.Entry:
    """Refuse an entry that no key or form would make now."""
    check_room(game, entry)
    made: e.Entry
    match entry:
        case e.Bid():
            made = play.bid(sheet, entry.bid, entry.player)
        case e.Tricks():
            made = play.tricks(sheet, entry.tricks, entry.player)
        case e.Misses():
            made = play.misses(sheet, entry.players)
        case e.Trump():
            made = play.trump(sheet, entry.trump)
        case e.End():
            made = play.end(sheet)
        case e.Undo():
            made = play.undo(sheet)
        case e.HiddenBid():
            made = play.checked(sheet, entry)
        case _:
            made = allow(sheet, entry)
    if made != entry:
        raise Refusal(_("That entry isn't the answer to the question that is being asked."))
    return entry


class _Walk:
    """Goes through the entries that the game has got since, and crosses off the phone's own."""

    def __init__(self, ours: Sequence[e.Entry], bids_at_once: bool) -> None:
        self.waiting, self.bids_at_once = deque(enumerate(ours)), bids_at_once
        self.standing: list[e.Entry | None] = []
        """What has been met and not undone. None stands for one of the phone's own."""
        self.matched: list[e.Entry] = []
        self.doubled: list[tuple[e.Bid, e.Bid]] = []
        """Simultaneous bids that both have for one player: theirs, then ours."""

    @property
    def others(self) -> list[e.Entry]:
        return [entry for entry in self.standing if entry is not None]

    def meet(self, entry: e.Entry) -> None:
        self._drop_doubled_bids()
        last = self.standing[-1] if self.standing else None
        if isinstance(entry, e.Undo) and last is not None and not isinstance(last, e.Undo):
            self.standing.pop()
        elif self.waiting and entry == self.waiting[0][1] and self._may_follow_the_others(entry):
            self.matched.append(self.waiting.popleft()[1])
            if not isinstance(entry, e.Undo):
                self.standing.append(None)
            elif self.standing:
                self.standing.pop()
        else:
            self.standing.append(entry)

    def rest(self) -> list[int]:
        new: list[int] = []
        depth, is_beside_others = 0, bool(self.others)
        while self.waiting:
            if self._drop_doubled_bids():
                depth = 0  # An Undo of a dropped bid would take back another entry.
                continue
            index, entry = self.waiting.popleft()
            depth += -1 if isinstance(entry, e.Undo) else 1
            if is_beside_others and (depth < 0 or not self._may_follow_the_others(entry)):
                raise MovedOn
            new.append(index)
        return new

    def _drop_doubled_bids(self) -> bool:
        before = len(self.doubled)
        while self.bids_at_once and self.waiting and isinstance(ours := self.waiting[0][1], e.Bid):
            bids = (other for other in self.others if isinstance(other, e.Bid))
            theirs = next((b for b in bids if (b.hand, b.player) == (ours.hand, ours.player)), None)
            if theirs is None:
                break
            self.doubled.append((theirs, ours))
            self.waiting.popleft()
        return len(self.doubled) > before

    def _may_follow_the_others(self, ours: e.Entry) -> bool:
        return all(self._is_unrelated(theirs, ours) for theirs in self.others)

    def _is_unrelated(self, theirs: e.Entry, ours: e.Entry) -> bool:
        """A trump and a simultaneous bid stand alone, unless the deal itself has changed."""
        if isinstance(theirs, e.Trump) and isinstance(ours, e.Trump):
            return theirs.hand != ours.hand or theirs == ours
        if self._stands_alone(theirs) or isinstance(theirs, e.Rename):
            return True
        return self._stands_alone(ours) and not isinstance(theirs, e.Misdeal | e.SetCards)

    def _stands_alone(self, entry: e.Entry) -> bool:
        return isinstance(entry, e.Trump) or (self.bids_at_once and isinstance(entry, e.Bid))
