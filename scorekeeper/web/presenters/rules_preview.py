"""What the rules in a form come to, before anything is saved."""

from dataclasses import dataclass, field

from scorekeeper.rules.players import FEWEST_PLAYERS
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import Schedule
from scorekeeper.web.forms.rules_choice import RulesChoice
from scorekeeper.wording.house_rules import points_sentences, summary
from scorekeeper.wording.scoring import WorkedExample, worked_examples

USUAL_PLAYERS = 4


@dataclass(frozen=True)
class Preview:
    players: int
    refusal: str | None = None
    summary: list[str] = field(default_factory=list)
    schedule: Schedule = ()
    scoring: list[str] = field(default_factory=list)
    examples: list[WorkedExample] = field(default_factory=list)


def preview(choice: RulesChoice, names_typed: int) -> Preview:
    players = names_typed if names_typed >= FEWEST_PLAYERS else USUAL_PLAYERS
    try:
        rules = choice.agreement(players).settle(players)
    except Refusal as refusal:
        return Preview(players, refusal=str(refusal))
    return Preview(
        players,
        summary=summary(rules),
        schedule=rules.schedule,
        scoring=points_sentences(rules),
        examples=worked_examples(rules.full_scoring),
    )
