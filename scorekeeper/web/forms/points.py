"""The fields for points and winning, for a new game and for one that is under way."""

from dataclasses import asdict, fields
from typing import Any

from scorekeeper.language.messages import _, lazy
from scorekeeper.rules.house import Customs
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import SCORINGS, Scoring, Terms, name_of
from scorekeeper.rules.streak import Streak
from scorekeeper.web.forms.choices import Choice, Options
from scorekeeper.web.forms.fields import (
    Form,
    Number,
    Signed,
    with_fields,
)
from scorekeeper.wording.rule_choices import TIES
from scorekeeper.wording.scoring import CASE_WORDS, TERM_WORDS, scoring_label

OWN = "own"
# The builder's field names, by case and then by term.
FACTORS = {case: {term: f"{case}_{term}" for term in TERM_WORDS} for case in CASE_WORDS}
FACTOR_FIELDS = {name for terms in FACTORS.values() for name in terms.values()}
_STREAK_FIELDS = {part.name: f"streak_{part.name}" for part in fields(Streak)}


class Factor(Signed):
    """One line of the scoring builder: a number of points, or what a term is multiplied by."""

    def __init__(self, term: str, **kwargs: Any) -> None:
        label = TERM_WORDS[term] if term == "points" else f"× {TERM_WORDS[term]}"
        super().__init__(label, **kwargs)


def _scorings() -> Options:
    named = {name: scoring_label(scoring) for name, scoring in SCORINGS.items()}
    return named | {OWN: _("Our own: build it below")}


@with_fields({name: Factor(term) for terms in FACTORS.values() for term, name in terms.items()})
class PointsForm(Form):
    scoring = Choice(lazy("Scoring"), _scorings)
    zero_bonus = Signed(
        lazy("A made bid of zero scores"),
        description=lazy("Tables use 5, 10 or 20. Leave it empty for what the scoring gives it."),
    )
    streak_length = Number(
        lazy("Bids in a row for a streak"), description=lazy("Leave it empty for none.")
    )
    streak_made = Signed(lazy("A streak of made bids scores"))
    streak_missed = Signed(lazy("A streak of missed bids scores"), description=lazy("Such as −10."))
    streak_from_cards = Number(lazy("Smallest hand that affects a streak"))
    target = Number(
        lazy("Race to an exact total"),
        description=lazy(
            "Usually 100. Going over bounces back. Leave it empty and the highest wins."
        ),
    )
    tie = Choice(lazy("A tie"), TIES)

    def point_rules(self) -> dict[str, Any]:
        plain = {name: self[name].data for name in ("zero_bonus", "target", "tie")}
        return plain | {"scoring": self._scoring(), "streak": self._streak()}

    def follow_the_scoring(self) -> None:
        """Fill the builder with the chosen scoring, as a place to start from."""
        if self.scoring.data in SCORINGS:
            for name, value in scoring_values(SCORINGS[self.scoring.data]).items():
                if name in FACTOR_FIELDS:
                    self[name].process(None, value)

    def _filled(self, names: dict[str, str]) -> dict[str, int]:
        """The numbers in the named fields, leaving out the empty ones."""
        return {key: self[name].data for key, name in names.items() if self[name].data is not None}

    def _scoring(self) -> Scoring:
        if self.scoring.data != OWN:
            return SCORINGS[self.scoring.data]
        cases = {"made": Terms(), "missed": Terms()}
        for case, names in FACTORS.items():
            if factors := self._filled(names):
                cases[case] = Terms(**factors)
        return Scoring(**cases)

    def _streak(self) -> Streak | None:
        parts = self._filled(_STREAK_FIELDS)
        has_points = bool(parts.get("made") or parts.get("missed"))
        if has_points != ("length" in parts):
            raise Refusal(_("A streak needs both its number of bids in a row and what it scores."))
        return Streak(**parts) if has_points else None


def point_values(rules: Customs) -> dict[str, Any]:
    """What the fields hold for these rules."""
    streak = asdict(rules.streak) if rules.streak else {}
    return (
        {"zero_bonus": rules.zero_bonus, "target": rules.target, "tie": rules.tie}
        | {name: streak.get(part) for part, name in _STREAK_FIELDS.items()}
        | scoring_values(rules.scoring)
    )


def scoring_values(scoring: Scoring) -> dict[str, Any]:
    values: dict[str, Any] = dict.fromkeys(FACTOR_FIELDS) | {"scoring": name_of(scoring) or OWN}
    for case, terms in asdict(scoring).items():
        if terms is not None:
            # A case that scores nothing needs its zero, or it would count as left out.
            factors = {term: factor for term, factor in terms.items() if factor} or {"points": 0}
            values |= {FACTORS[case][term]: factor for term, factor in factors.items()}
    return values
