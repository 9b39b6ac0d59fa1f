// Whether a mishap may be entered now, and what the table should be warned of first.
// It mirrors checks/mishaps.py and checks/facts.py.

import { _, grouped, ngettext } from "../../wording/language.js";
import { byPlayer } from "../hand.js";
import { handWithHiddenBids } from "../hidden-bids.js";
import { sum } from "../rules.js";
import { replay } from "../sheet.js";
import { limitsOn } from "../turn.js";
import { checkMisses } from "./misses.js";
import { currentTurn } from "./play.js";
import { checkDeal, checkLength, refuse, tidyText } from "./refusal.js";
import { bounds, checkSeatChange, LARGEST_TARGET } from "./seats.js";

const MOST_MISHAPS = 1000;

/** @param {Sheet} sheet @param {PhoneMishap} mishap */
export function allow(sheet, mishap) {
  const { record } = sheet;
  if (record.notes.length >= MOST_MISHAPS)
    refuse(_("A game holds at most {most} corrections and other changes.", { most: grouped(MOST_MISHAPS) }));
  switch (mishap.kind) {
    case "misdeal":
      currentTurn(sheet);
      break;
    case "join":
    case "rejoin":
    case "leave":
    case "sit-out":
      currentTurn(sheet);
      checkSeatChange(record, mishap);
      break;
    case "replan":
      checkReplan(sheet, mishap);
      break;
    case "adjust":
      checkAdjustment(sheet, mishap);
      break;
    default:
      checkCorrection(sheet, mishap);
  }
  return mishap;
}

/** @param {Sheet} sheet */
export function firstUnplannedHand(sheet) {
  if (sheet.ending !== "played-out" || sheet.stopped) return currentTurn(sheet).hand.number + 1;
  const hand = sheet.record.openHand;
  return hand.haveBid.size ? hand.number + 1 : hand.number;
}

/** @param {Sheet} sheet @param {Mishap} mishap */
export const sheetAfter = ({ record }, mishap) => replay({ ...record.game, entries: [...record.facts, mishap] });

/**
 * @typedef {{rule: "hook" | "zeros-in-a-row", name: string, bid: number}} BrokenLimit
 * @typedef {BrokenLimit | {deck: number, players: number, hands: number[]}} Caution
 */

/** What the mishap would break or shrink. @param {Sheet} before @param {PhoneMishap} mishap @returns {Caution[]} */
export function cautions(before, mishap) {
  const after = sheetAfter(before, mishap);
  if (["correct-bid", "correct-cards", "leave", "sit-out"].includes(mishap.kind)) {
    const already = brokenIn(before, mishap.hand).map((limit) => JSON.stringify(limit));
    return brokenIn(after, mishap.hand).filter((limit) => !already.includes(JSON.stringify(limit)));
  }
  if (!["join", "rejoin"].includes(mishap.kind) || !before.turn || !after.turn) return [];
  const hands = [after.turn.hand.cards, ...after.toCome];
  if (hands.join() === [before.turn.hand.cards, ...before.toCome].join()) return [];
  return [{ deck: after.rules.deck, players: after.record.seating.atTable(mishap.hand).length, hands }];
}

/** The bids that the rules would have refused. @param {Sheet} sheet @param {number} hand @returns {BrokenLimit[]} */
function brokenIn({ record, names, rules }, hand) {
  const hands = record.hands.slice(0, hand);
  return [...hands[hands.length - 1].bids].flatMap(([player, bid]) => {
    const { forbiddenBid, zeroIsBarred } = limitsOn(player, hands, rules);
    if (bid !== forbiddenBid && !(bid === 0 && zeroIsBarred)) return [];
    return { rule: bid === forbiddenBid ? "hook" : "zeros-in-a-row", name: names[player], bid };
  });
}

/** @param {string} typed */
export const tidyReason = (typed) =>
  tidyText(typed, 80, (values) => _("A reason has at most {most} characters: shorten {text}.", values));

/** @param {Sheet} sheet @param {number} hand */
const handOnSheet = (sheet, hand) =>
  sheet.rows[hand - 1]?.hand ?? refuse(_("Hand {hand} isn't on the sheet.", { hand }));

/** @param {Sheet} sheet @param {Replan} replan */
function checkReplan(sheet, { hand, cards }) {
  const { openHand, seating, rules } = sheet.record;
  if (hand !== firstUnplannedHand(sheet)) refuse(_("Only the hands that are still to come can be changed."));
  if (hand === openHand.number && !cards.length)
    refuse(_("Give at least one hand to play, after those that have been dealt."));
  checkLength(hand - 1 + cards.length);
  for (const each of cards) checkDeal(each, rules.deck, seating.atTable(openHand.number + 1).length);
}

/** @param {Sheet} sheet @param {Adjust} adjust */
function checkAdjustment(sheet, { hand, player, points, reason }) {
  const isThere = sheet.record.seating.atTable(handOnSheet(sheet, hand).number).includes(player);
  if (!isThere) refuse(_("{name} isn't at the table in hand {hand}.", { name: sheet.names[player], hand }));
  if (!points || Math.abs(points) > LARGEST_TARGET)
    refuse(_("The points must be from {low} to {high}, not {number}.", bounds(1, LARGEST_TARGET, Math.abs(points))));
  if (!tidyReason(reason)) refuse(_("Give a reason, so that the table can see why."));
}

/** @param {Sheet} sheet @param {Correction} correction */
function checkCorrection(sheet, correction) {
  const hand = handOnSheet(sheet, correction.hand);
  let isSame;
  if (correction.kind === "correct-trump") isSame = correction.trump === hand.trump;
  else if (correction.kind === "correct-bid") {
    if (hand.number === handWithHiddenBids(sheet))
      refuse(_("The bids are hidden until all are in. Do this then, or undo them first."));
    if (hand.missed) checkMisses(sheet, correction);
    isSame = correction.bid === hand.bids.get(correction.player);
  } else if (correction.kind === "correct-cards") {
    checkPlayedCards(sheet, hand, correction);
    isSame = correction.cards === hand.cards;
  } else if (correction.kind === "correct-misses") {
    const after = checkMisses(sheet, correction);
    isSame = hand.order.every(
      (player) =>
        after.missed?.has(player) === hand.missed?.has(player) &&
        after.counted.get(player) === hand.counted.get(player),
    );
  } else {
    const tricks = addingUp(hand, correction.tricks);
    isSame = !hand.missed && hand.order.every((player) => tricks.get(player) === hand.tricks.get(player));
  }
  if (isSame) refuse(_("That is what the sheet already says."));
}

/** @param {Sheet} sheet @param {Hand} hand @param {CorrectCards} correction */
function checkPlayedCards(sheet, hand, correction) {
  if (!hand.isPlayed) refuse(_("This hand is still being played. Change its cards with Wrong cards."));
  checkDeal(correction.cards, sheet.rules.deck, hand.seats.length);
  for (const player of hand.order) {
    if (hand.bidOf(player) <= correction.cards) continue;
    refuse(
      ngettext(
        "{name} bid {bid}, which is more than {n} card. Change that bid first.",
        "{name} bid {bid}, which is more than {n} cards. Change that bid first.",
        correction.cards,
        { name: sheet.names[player], bid: hand.bidOf(player) },
      ),
    );
  }
  if (correction.missed) checkMisses(sheet, correction);
  else addingUp(correction, correction.tricks);
}

/** @param {{cards: number}} hand @param {Counts} counts */
function addingUp({ cards }, counts) {
  const tricks = [...byPlayer(counts).values()];
  const total = sum(tricks);
  if (total === cards) return byPlayer(counts);
  refuse(
    ngettext(
      "The tricks ({tricks}) add up to {total}, but the hand has {n} card.",
      "The tricks ({tricks}) add up to {total}, but the hand has {n} cards.",
      cards,
      { tricks: tricks.join(", "), total },
    ),
  );
}
