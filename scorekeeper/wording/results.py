"""A stored result in words, for the lists of games and the statistics."""

from scorekeeper.game.analysis.result import RulesSummary
from scorekeeper.language.messages import _, ngettext
from scorekeeper.wording.house_rules import preset_title
from scorekeeper.wording.scoring import scoring_title


def rules_title(rules: RulesSummary) -> str:
    """A preset's name, or else the scoring and the length of the game."""
    if rules.is_preset:
        return preset_title(rules.key)
    if rules.scoring is None:
        if rules.target:
            return _("Own scoring, race to {target}", target=rules.target)
        return ngettext("Own scoring, {n} hand", "Own scoring, {n} hands", rules.hands)
    name = scoring_title(rules.scoring)
    if rules.target:
        return _("{name} scoring, race to {target}", name=name, target=rules.target)
    return ngettext("{name} scoring, {n} hand", "{name} scoring, {n} hands", rules.hands, name=name)
