"""Tells what was assumed in reading an old sheet, and what in it looks doubtful."""

from collections.abc import Iterator

from scorekeeper.files.sheets.layout.draft import Draft
from scorekeeper.files.sheets.layout.headings import Meaning
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.files.sheets.scores import Verdict
from scorekeeper.game.checks.mishaps import broken_limits
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import listed, quoted
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.infer_scoring import Finding
from scorekeeper.rules.scoring import name_of
from scorekeeper.wording import entries
from scorekeeper.wording.mishaps import broken_limit
from scorekeeper.wording.scoring import scoring_sentences, scoring_title


def chosen_scoring(finding: Finding) -> str:
    if name := name_of(finding.scoring):
        remark = _("Scored as you chose, by the scoring “{name}”.", name=scoring_title(name))
    else:
        remark = _("Scored as you chose, by a scoring of the table's own.")
    return " ".join([remark, *scoring_sentences(finding.full_scoring)])


def found_scoring(verdict: Verdict) -> Iterator[str]:
    finding = verdict.finding
    yield " ".join([_how_many_follow(verdict), *scoring_sentences(finding.full_scoring)])
    rivals = {name_of(one.scoring) for one in verdict.rivals} - {name_of(finding.scoring)}
    if names := sorted(scoring_title(name) for name in rivals if name):
        yield _("They fit {scorings} just as well.", scorings=listed(map(quoted, names)))


def _how_many_follow(verdict: Verdict) -> str:
    name, scores, agreeing = name_of(verdict.finding.scoring), verdict.scores, verdict.agreeing
    if agreeing == scores and name:
        return ngettext(
            "The {n} score follows the scoring “{name}”.",
            "All {n} scores follow the scoring “{name}”.",
            scores,
            name=scoring_title(name),
        )
    if agreeing == scores:
        return ngettext(
            "The {n} score follows a scoring of the table's own.",
            "All {n} scores follow a scoring of the table's own.",
            scores,
        )
    if name:
        return ngettext(
            "{agreeing} of the {n} score follows the scoring “{name}”.",
            "{agreeing} of the {n} scores follow the scoring “{name}”.",
            scores,
            agreeing=agreeing,
            name=scoring_title(name),
        )
    return ngettext(
        "{agreeing} of the {n} score follows a scoring of the table's own.",
        "{agreeing} of the {n} scores follow a scoring of the table's own.",
        scores,
        agreeing=agreeing,
    )


def why_no_scoring(nearest: Verdict | None) -> str:
    if not nearest:
        return _("The game that starts here has no scores to show its scoring.")
    if name := name_of(nearest.finding.scoring):
        return _(
            "The game that starts here has scores that follow no scoring we can find: the "
            "nearest, the scoring “{name}”, gives {agreeing} of {scores}.",
            name=scoring_title(name),
            agreeing=nearest.agreeing,
            scores=nearest.scores,
        )
    return _(
        "The game that starts here has scores that follow no scoring we can find: the "
        "nearest, a scoring of the table's own, gives {agreeing} of {scores}.",
        agreeing=nearest.agreeing,
        scores=nearest.scores,
    )


def assumptions(draft: Draft, sheet: Sheet, rules: Agreement) -> Iterator[str]:
    if not draft.first(Meaning.DEALER):
        yield _(
            "The file names no dealer, so {name} deals first.", name=sheet.names[sheet.first_dealer]
        )
    if not draft.first(Meaning.CARDS):
        yield _("The file doesn't give the cards, so each hand has as many as its tricks.")
    if any(one.bid.column == one.tricks.column for one in draft.hands[0].said.values()):
        yield _("A cell such as 2/3 is read as a bid of 2 and 3 tricks taken.")
    if rules.hook and not sheet.rules.hook:
        yield _("The bids add up to the cards in several hands, so the dealer may bid anything.")
    if draft.unread:
        yield _("Columns passed over: {headings}.", headings=listed(map(quoted, draft.unread[:12])))


def doubts(sheet: Sheet, hands: list[Played]) -> Iterator[str]:
    for note in sheet.notes:
        change = entries.noted(sheet.names, note)
        message = _("Read as a change at the table. {change}.", change=change)
        yield hands[note.hand - 1].draft.line.locate(message)
    for index, (hand, row) in enumerate(zip(hands, sheet.rows, strict=False)):
        broken = broken_limits(sheet.record.hands[: index + 1], sheet.names, sheet.rules)
        problems = [broken_limit(limit) for limit in broken]
        if not row.counts:
            problems.append(_("It isn't counted, because the game was already won."))
        if Meaning.CARDS not in hand.draft.shared and 0 < index < len(hands) - 1:
            before, after = hands[index - 1].cards, hands[index + 1].cards
            if abs(before - after) == 2 and hand.cards != (before + after) // 2:
                problems.append(
                    _(
                        "Its tricks add up to {tricks}, between hands of {before} and {after}.",
                        tricks=hand.cards,
                        before=before,
                        after=after,
                    )
                )
        yield from (hand.draft.line.locate_hand(index + 1, problem) for problem in problems)
