"""What a good scorekeeper would say aloud: the question, the state of the hand, who is ahead."""

from scorekeeper.game.analysis.status import Lead, Progress, lead_of, progress_of
from scorekeeper.game.hand import Hand
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.language.formats import figure, listed, ordinal
from scorekeeper.language.messages import _, ngettext, pgettext
from scorekeeper.rules.trump import NO_TRUMP

# No name or message holds this character.
_NAME = "\0"


def question(sheet: Sheet, turn: Turn) -> str:
    return "".join(question_parts(sheet, turn))


def question_parts(sheet: Sheet, turn: Turn, player: int | None = None) -> tuple[str, str, str]:
    """The question, cut before and after the name, which a narrow screen may have to shorten."""
    player = turn.player if player is None else player
    if turn.phase == "bid":
        text = _("{name} bids", name=_NAME)
    else:
        text = _("{name} bid {bid}. Tricks?", name=_NAME, bid=turn.hand.bids[player])
    before, after = text.split(_NAME)
    return before, sheet.names[player], after


def state_of_hand(sheet: Sheet, turn: Turn) -> str:
    return " ".join(_bidding(sheet, turn) if turn.phase == "bid" else _tricks(sheet, turn.hand))


def _bidding(sheet: Sheet, turn: Turn) -> list[str]:
    hand = turn.hand
    if sheet.rules.blind_one_card and hand.cards == 1 and not hand.have_bid:
        return [_("Cards on foreheads, unseen.")]
    if turn.is_simultaneous:
        return [
            _(
                "{made} of {players} bids are in, hidden until the last.",
                made=len(hand.have_bid),
                players=len(hand.order),
            )
        ]
    sentences = [_("{bid} of {cards} bid.", bid=hand.tricks_bid, cards=hand.cards)]
    is_hooked = turn.player == hand.order[-1] and sheet.rules.restricts(hand.cards)
    if is_hooked and turn.forbidden_bid is None and not turn.zero_is_barred:
        sentences.append(_("Any bid is allowed."))
    return sentences


def _tricks(sheet: Sheet, hand: Hand) -> list[str]:
    if not hand.tricks:
        leader = sheet.names[hand.leader(sheet.rules.lead)]
        sentences = [balance(hand), _("{name} leads.", name=leader)]
        if sheet.rules.must_trump and hand.trump != NO_TRUMP:
            sentences.append(_("Trump if you can't follow."))
        return sentences
    sentences = [ngettext("{n} trick left.", "{n} tricks left.", hand.tricks_left)]
    waiting = [player for player in hand.order if player not in hand.tricks]
    if len(waiting) == 2:
        sentences.append(_("{name} gets the rest.", name=sheet.names[waiting[-1]]))
    return sentences


def restriction(sheet: Sheet, turn: Turn) -> str:
    name, bid = sheet.names[turn.player], turn.forbidden_bid
    if not turn.zero_is_barred or bid == 0:
        return "" if bid is None else _("{name} may not bid {bid}.", name=name, bid=bid)
    if not sheet.rules.zeros_in_a_row:
        return _("{name} may not bid {bid}.", name=name, bid=listed([bid, 0], "or") if bid else 0)
    if bid is None:
        return _("{name} may not bid 0 again.", name=name)
    return _("{name} may not bid {bid} or 0 again.", name=name, bid=bid)


def balance(hand: Hand) -> str:
    excess = hand.tricks_bid - hand.cards
    if excess > 0:
        return _("Overbid by {tricks}.", tricks=excess)
    return _("Underbid by {tricks}.", tricks=-excess) if excess else _("The bids add up.")


def progress(sheet: Sheet) -> str:
    return progress_text(progress_of(sheet))


def progress_text(progress: Progress) -> str:
    hand = progress.hand
    match progress.stage:
        case "playing" if progress.length:
            return _("Hand {hand} of {hands}", hand=hand, hands=progress.length)
        case "playing":
            return _("Hand {hand}", hand=hand)
        case "play-off":
            return _("Hand {hand}, a play-off", hand=hand)
        case "on-target":
            return ngettext(
                "Exactly {target} after {n} hand",
                "Exactly {target} after {n} hands",
                hand,
                target=progress.target,
            )
        case "stopped":
            return ngettext("Ended early, after {n} hand", "Ended early, after {n} hands", hand)
        case "played-out":
            return ngettext("{n} hand played", "{n} hands played", hand)


def headline(sheet: Sheet) -> str:
    return lead_text(lead_of(sheet))


def lead_text(lead: Lead) -> str:
    """Who is ahead, or who won."""
    if not lead.names:
        return _("No hand was scored") if lead.is_final else _("No score yet")
    name, total = lead.names[0], figure(lead.total)
    if len(lead.names) > 1:
        if lead.is_final:
            return _("{names} share the win on {total}", names=listed(lead.names), total=total)
        return _("{names} are level on {total}", names=listed(lead.names), total=total)
    if lead.is_final:
        if lead.margin:
            return _("{name} wins with {total}", name=name, total=total)
        return _("{name} wins with {total}, on more exact bids", name=name, total=total)
    if lead.margin:
        return _("{name} is ahead by {points}", name=name, points=lead.margin)
    return _("{name} is ahead on more exact bids", name=name)


def place(sheet: Sheet, player: int) -> str:
    """1st, 2nd, or why the player has no place."""
    if player in sheet.contenders:
        return ordinal(sheet.places[player]) if sheet.scored else ""
    is_coming = player in sheet.record.seating.at_table(sheet.record.open_hand.number + 1)
    if is_coming and not sheet.finished:
        return pgettext("instead of a place", "joins")
    return pgettext("instead of a place", "left") if sheet.hands_played(player) else ""
