"""What the rules in a form come to, before anything is saved."""

from dataclasses import dataclass, field

from scorekeeper.game.analysis.pace import minutes_for
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.deck import ONE_DECK
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import Schedule
from scorekeeper.web.forms.rules_choice import RulesChoice
from scorekeeper.wording.house_rules import deck_sentence, points_sentences, summary
from scorekeeper.wording.pace import duration
from scorekeeper.wording.scoring import WorkedExample, worked_examples

# A guess, with the talk included: four players take about 80 minutes over the classic game.
SECONDS_A_CARD = 5


@dataclass(frozen=True)
class Preview:
    players: int
    refusal: str | None = None
    summary: list[str] = field(default_factory=list)
    schedule: Schedule = ()
    scoring: list[str] = field(default_factory=list)
    examples: list[WorkedExample] = field(default_factory=list)
    length: str = ""
    deck: str = ""
    """Empty for the one deck that every table has."""
    deck_follows_players: bool = False


def preview(choice: RulesChoice, players: int) -> Preview:
    try:
        agreement = choice.agreement(players)
        rules = agreement.settle(players)
    except Refusal as refusal:
        return Preview(players, refusal=str(refusal))
    return Preview(
        players,
        summary=summary(rules),
        schedule=rules.schedule,
        scoring=points_sentences(rules),
        examples=worked_examples(rules.full_scoring),
        length=length(rules, players),
        deck="" if rules.deck == ONE_DECK else deck_sentence(rules.deck),
        deck_follows_players=agreement.deck is None,
    )


def length(rules: HouseRules, players: int) -> str:
    """How many hands a game has, and about how long they take."""
    if rules.target:
        return _("Until somebody lands on {target}", target=rules.target)
    time = duration(minutes_for(rules.schedule, SECONDS_A_CARD * players))
    return ngettext("{n} hand, {time}", "{n} hands, {time}", len(rules.schedule), time=time)
