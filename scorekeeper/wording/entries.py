"""Entries as sentences, without their full stops."""

from collections.abc import Sequence
from typing import assert_never

from scorekeeper.game import entries as e
from scorekeeper.game.record import Note, Record
from scorekeeper.language.formats import count, figure, listed
from scorekeeper.rules.house import Customs
from scorekeeper.rules.scoring import name_of
from scorekeeper.rules.trump import NO_TRUMP, trump_name
from scorekeeper.wording.house_rules import outline


def latest(record: Record) -> str:
    """What just happened."""
    names = record.names
    match fact := record.facts[-1] if record.facts else None:
        case None:
            return f"{names[record.open_hand.dealer]} deals first"
        case e.HiddenBid():
            return f"{names[fact.player]} has bid"
        case e.Bid():
            return f"{names[fact.player]} bid {fact.bid}"
        case e.Tricks():
            return f"{names[fact.player]} took {fact.tricks}"
        case e.Trump():
            return "No trump" if fact.trump == NO_TRUMP else f"{fact.trump.title()} are trump"
        case e.End():
            return "The game was ended early"
        case _:
            return noted(names, record.notes[-1])


def noted(names: Sequence[str], note: Note) -> str:
    hand, old = f"hand {note.hand}", note.old
    match mishap := note.mishap:
        case e.CorrectBid():
            return f"Corrected in {hand}: {names[mishap.player]} bid {mishap.bid}, not {old}"
        case e.CorrectTricks():
            changed = old.items() if isinstance(old, dict) else ()
            counts = "; ".join(f"{names[p]} took {mishap.tricks[p]}, not {n}" for p, n in changed)
            return f"Corrected in {hand}: {counts}" if counts else f"The tricks of {hand} were set"
        case e.CorrectTrump():
            instead = f", not {trump_name(str(old))}" if old else ""
            return f"Corrected in {hand}: {trump_name(mishap.trump)}{instead}"
        case e.Misdeal():
            return f"A misdeal: {hand} was thrown in and dealt again"
        case e.SetDealer():
            return f"{names[mishap.dealer]} dealt {hand}, not {names[int(str(old))]}"
        case e.SetCards():
            return f"{hand.title()} was dealt with {count(mishap.cards, 'card')}, not {old}"
        case e.SetDeck():
            return f"The deck has {mishap.deck} cards from {hand}, not {old}"
        case e.Join():
            start = mishap.start
            total = figure(start) if isinstance(start, int) else f"the {start} total"
            return f"{mishap.name} joins from {hand}, starting on {total}"
        case e.Rejoin():
            return f"{names[mishap.player]} is back from {hand}"
        case e.SitOut():
            return f"{names[mishap.player]} sits out {hand}"
        case e.Leave():
            return f"{names[mishap.player]} leaves before {hand}"
        case e.Reseat():
            return f"New seats from {hand}: {listed(names[player] for player in mishap.order)}"
        case e.Rename():
            return f"{old} is now called {mishap.name}"
        case e.Adjust():
            change = f"{'gains' if mishap.points > 0 else 'loses'} {abs(mishap.points)}"
            return f"{names[mishap.player]} {change} in {hand}: {mishap.reason}"
        case e.Replan() if not mishap.cards:
            return f"Hand {mishap.hand - 1} is now the last"
        case e.Replan():
            hands = count(len(mishap.cards), "hand")
            return f"From {hand}, {hands} to play: {outline(mishap.cards)}"
        case e.Rescore():
            name = (name_of(mishap.scoring) or "our own").replace("-", " ")
            parts = [f"{name} scoring"]
            parts += [f"{mishap.zero_bonus} for a zero"] * (mishap.zero_bonus is not None)
            parts += ["streaks"] * bool(mishap.streak)
            parts += [f"a race to {mishap.target}"] * bool(mishap.target)
            parts += ["a tie-break"] * (mishap.tie != Customs().tie)
            return f"The whole game is now played with {listed(parts)}"
        case _:
            assert_never(mishap)
