"""What a table is warned of before a mishap is saved."""

from scorekeeper.game.checks.mishaps import BrokenLimit, Caution, EndsSooner, HandsShrink, cautions
from scorekeeper.game.entries import Mishap
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.messages import _, ngettext
from scorekeeper.wording.house_rules import hands_sentence


def warnings(before: Sheet, mishap: Mishap) -> list[str]:
    return [_warning(caution) for caution in cautions(before, mishap)]


def broken_limit(limit: BrokenLimit) -> str:
    if limit.rule == "hook":
        return _(
            "{name} bid {bid}, which made the bids add up to the cards.",
            name=limit.name,
            bid=limit.bid,
        )
    return _("{name} bid zero once too often in a row.", name=limit.name)


def _warning(caution: Caution) -> str:
    match caution:
        case BrokenLimit():
            return _("This breaks a rule: {problem}", problem=broken_limit(caution))
        case EndsSooner():
            return ngettext(
                "The game would have ended sooner, so {n} hand would no longer count.",
                "The game would have ended sooner, so {n} hands would no longer count.",
                caution.hands_lost,
            )
        case HandsShrink():
            why = ngettext(
                "A deck of {deck} goes round {players} players only for {n} card each, "
                "so the larger hands shrink.",
                "A deck of {deck} goes round {players} players only for {n} cards each, "
                "so the larger hands shrink.",
                caution.deck // caution.players,
                deck=caution.deck,
                players=caution.players,
            )
            hands = _("From this hand on: {hands}", hands=hands_sentence(caution.hands))
            advice = _("To keep them, add cards afterwards under More, A larger deck.")
            return f"{why} {hands} {advice}"
