// What a table is warned of before a mishap is saved. It mirrors mishaps.py.

import { cautions } from "../engine/checks/mishaps.js";
import { outline } from "./entries.js";
import { _, ngettext } from "./language.js";

/** @param {Sheet} before @param {PhoneMishap} mishap */
export const warnings = (before, mishap) => cautions(before, mishap).map(warning);

/** @param {import("../engine/checks/mishaps.js").Caution} caution */
function warning(caution) {
  if ("rule" in caution) {
    const problem =
      caution.rule === "hook"
        ? _("{name} bid {bid}, which made the bids add up to the cards.", caution)
        : _("{name} bid zero once too often in a row.", caution);
    return _("This breaks a rule: {problem}", { problem });
  }
  const why = ngettext(
    "A deck of {deck} goes round {players} players only for {n} card each, so the larger hands shrink.",
    "A deck of {deck} goes round {players} players only for {n} cards each, so the larger hands shrink.",
    Math.floor(caution.deck / caution.players),
    caution,
  );
  const hands = _("From this hand on: {hands}", { hands: handsSentence(caution.hands) });
  return `${why} ${hands} ${_("To keep them, add cards afterwards under More, A larger deck.")}`;
}

/** It mirrors house_rules.py. @param {number[]} schedule */
export function handsSentence(schedule) {
  const [hands, cards] = [schedule.length, schedule[0]];
  if (new Set(schedule).size > 1)
    return ngettext("{n} hand, with {cards} cards.", "{n} hands, with {cards} cards.", hands, {
      cards: outline(schedule),
    });
  if (cards === 1) return ngettext("{n} hand of 1 card.", "{n} hands of 1 card.", hands);
  return ngettext("{n} hand of {cards} cards.", "{n} hands of {cards} cards.", hands, { cards });
}
