"""A game's highlights."""

from scorekeeper.game.analysis import story
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import listed
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.bidding import DEALER_FIRST


def highlights(sheet: Sheet) -> list[str]:
    return [sentence for part in (_streak, _comeback, _hook) if (sentence := part(sheet))]


def _streak(sheet: Sheet) -> str:
    length, players = story.longest_streak(sheet)
    if length < 2:
        return ""
    return ngettext(
        "Longest streak: {names} made {n} bid in a row.",
        "Longest streak: {names} made {n} bids in a row.",
        length,
        names=listed(sheet.names[player] for player in players),
    )


def _comeback(sheet: Sheet) -> str:
    if not (comeback := story.biggest_comeback(sheet)):
        return ""
    return _(
        "Biggest comeback: {name} was {points} behind after hand {hand}, "
        "and had caught up by hand {later}.",
        name=sheet.names[comeback.player],
        points=comeback.deficit,
        hand=comeback.after_hand,
        later=comeback.led_after_hand,
    )


def _hook(sheet: Sheet) -> str:
    forbidden, taken = story.hooked(sheet)
    if not forbidden:
        return ""
    if sheet.rules.bidding == DEALER_FIRST:
        how_often = ngettext(
            "The last bidder was forbidden a bid in {n} hand.",
            "The last bidder was forbidden a bid in {n} hands.",
            forbidden,
        )
    else:
        how_often = ngettext(
            "The dealer was forbidden a bid in {n} hand.",
            "The dealer was forbidden a bid in {n} hands.",
            forbidden,
        )
    if taken:
        outcome = ngettext(
            "That bid would have been made in {n} of them.",
            "That bid would have been made in {n} of them.",
            taken,
        )
    else:
        outcome = _("That bid would never have been made.")
    return f"{how_often} {outcome}"
