// The form that changes a game's length. It mirrors web/forms/game_mishaps.py.

import { firstUnplannedHand } from "../engine/checks/mishaps.js";
import { refuse } from "../engine/checks/refusal.js";
import { MOST_HANDS, mostCards, range } from "../engine/rules.js";
import { _, ngettext } from "../wording/language.js";
import { handsSentence } from "../wording/mishaps.js";
import { timeLeft } from "../wording/pace.js";
import { wholeNumber } from "./fields.js";

const NO_MORE = "none";

/** @param {string} typed */
export const typedSchedule = (typed) => (typed.match(/[^\s,;]+/g) ?? []).map(wholeNumber);
/** @param {number[]} plan */
const written = (plan) => plan.join(" ") || NO_MORE;

/** @param {Stored} stored @returns {Questionnaire} */
export function replan(stored) {
  const { turn, toCome } = stored.sheet;
  /** @type {Field["options"]} */
  const options = plans(stored.sheet).map(({ title, plan }) => {
    const label = plan.length
      ? _("{title}: {hands}", { title, hands: handsSentence(plan) })
      : _("{title}: no more hands.", { title });
    return [written(plan), withTime(stored, label, plan)];
  });
  return {
    title: _("Fewer or more hands"),
    intro: turn ? withTime(stored, intro(turn.hand.cards, toCome), toCome) : "",
    fields: [
      {
        name: "plan",
        label: _("Instead"),
        options,
        asRadios: true,
        read: (text) => (text === NO_MORE ? [] : typedSchedule(text)),
      },
      {
        name: "cards",
        label: _("Or your own list"),
        note: _("Cards in each hand to come, such as 5 3 1. This replaces the choice above."),
        read: typedSchedule,
      },
    ],
    mishap(answers, _required, sheet) {
      const cards = answers.cards?.length ? answers.cards : answers.plan;
      if (!cards) refuse(_("Choose one of the plans, or type the hands to come."));
      return { kind: "replan", hand: firstUnplannedHand(sheet), cards };
    },
  };
}

/** @param {number} cards @param {number[]} toCome */
function intro(cards, toCome) {
  const kept = ngettext(
    "This hand keeps its {n} card (Wrong cards changes that).",
    "This hand keeps its {n} cards (Wrong cards changes that).",
    cards,
  );
  const after = toCome.length
    ? _("After it: {hands}", { hands: handsSentence(toCome) })
    : _("After it: no more hands.");
  return `${kept} ${after}`;
}

/** @param {Stored} stored @param {string} sentences @param {number[]} plan */
function withTime(stored, sentences, plan) {
  const time = timeLeft(stored, plan);
  return time ? [sentences, _("The game ends in {time}.", { time })].join(" ") : sentences;
}

/** Other hands to follow the one in play, the shortest first. It mirrors both pace.py. @param {Sheet} sheet */
function plans({ toCome: rest, turn, length, mayBeReplanned, record, rows, rules, contenders }) {
  /** @type {Map<string, {title: string, plan: number[]}>} */
  const offers = new Map();
  /** @param {string} title @param {number[]} plan */
  const offer = (title, plan) => offers.set(written(plan), { title, plan });
  if (turn && !length) offer(_("Stop when the hands run out"), rest);
  else if (mayBeReplanned) {
    const coming = record.seating.atTable(record.openHand.number + 1);
    const last = Math.min(
      record.cardsPlanned(Math.max(1, rows.length + rest.length)),
      mostCards(rules.deck, coming.length),
    );
    offer(_("One more hand"), [...rest, last]);
    offer(_("One more hand for each dealer"), [...rest, ...contenders.map(() => last)]);
  }
  if (turn) {
    offer(
      _("Every other hand"),
      rest.filter((_cards, index) => index % 2),
    );
    const [top, few] = [Math.min(turn.hand.cards - 1, ...rest.slice(0, 1)), rest.slice(0, 3)];
    if (top < rest.length) offer(_("Straight down to one card"), range(1, top).reverse());
    offer(ngettext("Stop after {n} more", "Stop after {n} more", few.length), few);
    offer(_("Make this the last hand"), []);
  }
  if (length) offers.delete(written(rest));
  const fitting = [...offers.values()].filter(({ plan }) => plan.length <= MOST_HANDS - rows.length);
  return fitting.sort((one, other) => one.plan.length - other.plan.length);
}
