// Forms for players who come and go. It mirrors web/forms/player_mishaps.py.

import { likeness, refuse, tidyNames } from "../engine/checks/refusal.js";
import { inTheGame } from "../engine/checks/seats.js";
import { _, listed } from "../wording/language.js";
import { numberChoice, whoChoice, wholeNumber } from "./fields.js";

/** The next hand, and this one too if the change can still apply to it. @param {string} label @param {Hand} hand @param {boolean} mayBeNow */
function handChoice(label, { number, haveBid }, mayBeNow) {
  /** @type {Field["options"]} */
  const hands = [[number + 1, _("The next hand ({number})", { number: number + 1 })]];
  if (mayBeNow) hands.unshift([number, _("This hand ({number})", { number })]);
  return numberChoice("hand", label, hands, haveBid.size ? number + 1 : number);
}

/** @param {Stored} stored @returns {Questionnaire} */
export function join({ sheet: { record, names, seats } }) {
  const here = inTheGame(record);
  const gone = listed(
    seats.filter((player) => !here.includes(player)).map((player) => names[player]),
    "or",
  );
  /** @type {Field["options"]} */
  const gaps = here.map((player, seat) => [
    player,
    _("Between {one} and {other}", { one: names[player], other: names[here[(seat + 1) % here.length]] }),
  ]);
  return {
    title: _("Somebody joins"),
    intro: gone && _("If {names} is back, type the name: their total is kept.", { names: gone }),
    fields: [
      { name: "name", label: _("Name") },
      numberChoice("left_of", _("Where they sit"), gaps),
      {
        name: "start",
        label: _("They start on"),
        options: [
          ["lowest", _("The lowest total")],
          ["average", _("The average")],
          [0, _("Zero")],
          ["", _("This number:")],
        ],
        chosen: "lowest",
        read: (text) => (text === "0" ? 0 : text),
      },
      {
        name: "total",
        label: _("Starting total"),
        note: _("A number here replaces the choice above."),
        read: wholeNumber,
      },
      handChoice(_("They play from"), record.openHand, !record.openHand.haveBid.size),
    ],
    mishap(answers, required) {
      const [name] = tidyNames([answers.name]);
      const [hand, left_of] = [required("hand"), required("left_of")];
      const atTable = record.seating.atTable(hand);
      const player = names.findIndex((known, one) => likeness(known) === likeness(name) && !atTable.includes(one));
      if (player < 0)
        return { kind: "join", hand, name, left_of, start: answers.total ?? answers.start ?? required("total") };
      if (answers.total !== null)
        refuse(_("{name} keeps their total. A penalty or bonus can change it.", { name: names[player] }));
      return { kind: "rejoin", hand, player, left_of };
    },
  };
}

/** @param {Stored} stored @returns {Questionnaire} */
export const sitOut = ({ sheet }) => ({
  title: _("Sit out a hand"),
  intro: _("They score nothing in it, and keep their total."),
  ...going(sheet, "sit-out", _("The hand that they miss")),
});

/** @param {Stored} stored @returns {Questionnaire} */
export const leave = ({ sheet }) => ({
  title: _("Somebody leaves"),
  intro: _("Their total stays on the sheet, but they can't win once a hand is played without them."),
  ...going(sheet, "leave", _("The first hand without them")),
});

/** @param {Sheet} sheet @param {Going["kind"]} kind @param {string} whichHand @returns {Omit<Questionnaire, "title">} */
function going(sheet, kind, whichHand) {
  const hand = sheet.record.openHand;
  return {
    fields: [whoChoice(sheet, inTheGame(sheet.record)), handChoice(whichHand, hand, !hand.isBeingScored)],
    mishap: (_answers, required) => ({ kind, hand: required("hand"), player: required("player") }),
  };
}
