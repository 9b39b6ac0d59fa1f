// Refusing a change of seats that can't be. It mirrors checks/seats.py.

import { _, grouped } from "../../wording/language.js";
import { checkDeal, checkTableSize, refuse, tidyNames } from "./refusal.js";

export const LARGEST_TARGET = 100_000;
const MOST_ON_A_SHEET = 20;

/** Those at the table in this hand or the next, clockwise. @param {GameRecord} record */
export function inTheGame({ seating, openHand }) {
  const here = [...seating.atTable(openHand.number), ...seating.atTable(openHand.number + 1)];
  return seating.ring.filter((player) => here.includes(player));
}

/** @param {GameRecord} record @param {Join | Rejoin | Going} change */
export function checkSeatChange(record, change) {
  const [now, number] = [record.openHand.number, change.hand];
  if (number !== now && number !== now + 1)
    refuse(
      _("The hand for a change of seats must be from {low} to {high}, not {number}.", bounds(now, now + 1, number)),
    );
  if (change.kind === "join" || change.kind === "rejoin") checkComing(record, change);
  else checkGoing(record, change);
  const seating = record.seating.after(change);
  for (const hand of [now, now + 1]) {
    if (seating.playing(hand).length < 2) refuse(_("That would leave one player. End the game instead."));
    checkTableSize(seating.atTable(hand).length);
    checkDeal(1, record.rules.deck, seating.atTable(hand).length);
  }
}

/** @param {GameRecord} record @param {Going} change */
function checkGoing({ seating, names, openHand }, { kind, hand, player }) {
  const [name, here] = [names[player], kind === "leave" ? seating.atTable(hand) : seating.playing(hand)];
  if (!here.includes(player)) refuse(_("{name} isn't playing hand {hand} as it is.", { name, hand }));
  if (hand === openHand.number && openHand.isBeingScored)
    refuse(_("This hand has been played, so {name} is in it. Choose the next hand.", { name }));
}

/** @param {GameRecord} record @param {Join | Rejoin} change */
function checkComing(record, change) {
  const { seating, names, openHand, rules } = record;
  if (change.hand === openHand.number && openHand.haveBid.size)
    refuse(_("Bidding has begun. Choose the next hand, or call a misdeal first."));
  if (!inTheGame(record).includes(change.left_of))
    refuse(_("{name} has left. Choose somebody else to sit beside.", { name: names[change.left_of] }));
  if (change.kind === "rejoin") {
    const { hand, player, left_of } = change;
    if ([...seating.atTable(hand), left_of].includes(player))
      refuse(_("{name} is already at the table.", { name: names[player] }));
    if ([...Array(hand).keys()].some((earlier) => seating.atTable(earlier).includes(player))) return;
    refuse(_("{name} hasn't been at the table yet. Undo their leaving instead.", { name: names[player] }));
  }
  tidyNames([...names, change.name]);
  if (names.length >= MOST_ON_A_SHEET)
    refuse(_("A sheet holds at most {most} players, with those who have left.", { most: MOST_ON_A_SHEET }));
  const [number, highest] = [change.start, rules.target ? rules.target - 1 : LARGEST_TARGET];
  if (typeof number !== "number" || (number >= -LARGEST_TARGET && number <= highest)) return;
  refuse(_("The starting total must be from {low} to {high}, not {number}.", bounds(-LARGEST_TARGET, highest, number)));
}

/** @param {number[]} numbers */
export function bounds(...numbers) {
  const [low, high, number] = numbers.map((n) => (Math.abs(n) >= 10_000 ? grouped(n) : n));
  return { low, high, number };
}
