// The form that corrects a hand. It mirrors web/forms/correction.py.

import { inAllowedOrder } from "../engine/checks/correcting.js";
import { byPlayer } from "../engine/hand.js";
import { _ } from "../wording/language.js";
import { needsAnAnswer } from "./fields.js";

/** @param {URLSearchParams} sent @param {string} name */
const numberIn = (sent, name) => (sent.get(name) ? Number(sent.get(name)) : null);
/** @param {Map<number, number>} one @param {Map<number, number>} other */
const areSame = (one, other) => one.size === other.size && [...one].every(([key, value]) => other.get(key) === value);

/** @param {Stored} stored @param {number} number @param {URLSearchParams} query @returns {MishapForm} */
export function correctionForm({ sheet: { rows, rules, names } }, number, query) {
  const hand = rows[number - 1].hand;
  /** @param {URLSearchParams} sent */
  function read(sent) {
    const took = names.map((_name, player) => `took_${player}`);
    return {
      counts: took.some((name) => sent.has(name)) ? took.map((name) => numberIn(sent, name)) : null,
      missed: sent.has("has_misses") ? sent.getAll("missed").map(Number) : null,
    };
  }
  return {
    title: _("Correct a hand"),
    page(sent) {
      const { counts, missed } = read(sent);
      const bidders = hand.order.filter((player) => hand.bids.has(player));
      const choices = [numberIn(sent, "show"), numberIn(sent, "player"), numberIn(query, "player"), ...bidders];
      const notesMisses = hand.missed !== null || (rules.noting === "misses" && !hand.tricks.size);
      const standing = notesMisses ? hand.counted : hand.tricks;
      const values = {
        hand,
        shown: choices.find((player) => player !== null && bidders.includes(player)),
        notes_misses: notesMisses,
        missed: missed ?? hand.missed,
        counts: counts ? byPlayer(counts) : standing,
      };
      return { template: "game/correction.html", values };
    },
    move(sheet, sent) {
      const { counts, missed } = read(sent);
      const keys = pressedKey(number, sent);
      const outcome = missed ? misses(hand, missed, counts ?? [], keys[0]) : tricks(hand, counts, names);
      return inAllowedOrder(sheet, [...outcome, ...keys]);
    },
  };
}

/** @param {number} hand @param {URLSearchParams} sent @returns {Correction[]} */
function pressedKey(hand, sent) {
  const [bid, trump] = [numberIn(sent, "bid"), sent.get("trump")];
  if (bid !== null) return [{ kind: "correct-bid", hand, player: Number(sent.get("player")), bid }];
  return trump ? [{ kind: "correct-trump", hand, trump }] : [];
}

/** @param {Hand} hand @param {Counts | null} counts @param {string[]} names @returns {Correction[]} */
function tricks(hand, counts, names) {
  if (!counts || areSame(byPlayer(counts), hand.tricks)) return [];
  const tricks = counts.map((count, player) =>
    hand.seats.includes(player) ? (count ?? needsAnAnswer(names[player])) : null,
  );
  return [{ kind: "correct-tricks", hand: hand.number, tricks }];
}

/** @param {Hand} hand @param {number[]} missed @param {Counts} counts @param {Correction} [key] @returns {Correction[]} */
function misses(hand, missed, counts, key) {
  const bids = new Map(hand.bids);
  if (key?.kind === "correct-bid") bids.set(key.player, key.bid);
  // Whoever made their bid took it, whatever count was left standing beside their name.
  const tricks = counts.map((count, player) =>
    !missed.includes(player) && (count === bids.get(player) || count === hand.counted.get(player)) ? null : count,
  );
  const areSameMisses =
    missed.length === (hand.missed?.size ?? 0) && missed.every((player) => hand.missed?.has(player));
  if (areSameMisses && areSame(byPlayer(tricks), hand.counted)) return [];
  return [{ kind: "correct-misses", hand: hand.number, players: missed.sort((one, other) => one - other), tricks }];
}
