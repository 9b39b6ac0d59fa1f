// Forms for what goes wrong in a hand. It mirrors web/forms/hand_mishaps.py.

import { tidyReason } from "../engine/checks/mishaps.js";
import { refuse } from "../engine/checks/refusal.js";
import { _, ngettext } from "../wording/language.js";
import { numberChoice, whoChoice, wholeNumber } from "./fields.js";

/** @param {Stored} stored @returns {Questionnaire} */
export function misdeal({ sheet }) {
  const { number, dealer } = sheet.record.openHand;
  return {
    title: _("Misdeal"),
    button: _("Throw the hand in"),
    intro: _(
      "The bids, tricks and turned trump of hand {number} are wiped, and {name} deals again. You can undo this.",
      {
        number,
        name: sheet.names[dealer],
      },
    ),
    fields: [],
    mishap: () => ({ kind: "misdeal", hand: number }),
  };
}

/** @param {Stored} stored @returns {Questionnaire} */
export function adjust({ sheet }) {
  const hands = sheet.rows
    .filter((row) => row.counts)
    .map((row) => row.hand)
    .reverse();
  // Between hands, it is the one just played that the table is arguing about.
  const likeliest = hands.find((hand) => hand.isBegun)?.number ?? 1;
  /** @type {Field["options"]} */
  const titles = hands.map(({ number, cards }) => [
    number,
    ngettext("Hand {number}, {n} card", "Hand {number}, {n} cards", cards, { number }),
  ]);
  return {
    title: _("Penalty or bonus"),
    fields: [
      whoChoice(sheet, sheet.seats),
      numberChoice(
        "sign",
        _("What"),
        [
          [-1, _("A penalty")],
          [1, _("A bonus")],
        ],
        -1,
      ),
      { name: "points", label: _("Points"), isNumeric: true, read: wholeNumber },
      { name: "reason", label: _("Reason"), note: _("Such as a revoke. It shows on the sheet.") },
      numberChoice("hand", _("In which hand"), titles, likeliest),
    ],
    mishap(answers, required) {
      const [typed, isBonus] = [required("points"), answers.sign > 0];
      if (isBonus && typed < 0) refuse(_("A bonus can't be less than zero. Choose a penalty instead."));
      const [reason, points] = [tidyReason(answers.reason), isBonus ? typed : -Math.abs(typed)];
      return { kind: "adjust", hand: required("hand"), player: required("player"), points, reason };
    },
  };
}
