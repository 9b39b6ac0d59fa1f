// In a race, which bid lands on the target. It mirrors that part of both prospects.py.
// Who can still win takes a search, which is left to the server.

import { fullScoring, points, range, streakAfter } from "../engine/rules.js";
import { limitsOn } from "../engine/turn.js";
import { _, listed, ngettext } from "./language.js";

/** @param {Sheet} sheet @param {number} player */
function landingBids({ turn, rules, isPlayOff, rows, record, scored, totals }, player) {
  if (!turn || isPlayOff || turn.hand.made(player) !== null || (rows.at(-1)?.adjustments.get(player) ?? 0) > 0)
    return [];
  const [{ hand }, { streak }] = [turn, rules];
  let bonus = 0;
  if (streak) {
    const played = scored.filter((row) => row.points.has(player)).map((row) => row.hand);
    const run = played.reduce((soFar, one) => streakAfter(streak, soFar, Boolean(one.made(player)), one.cards)[0], 0);
    bonus = streakAfter(streak, run, true, hand.cards)[1];
  }
  const { forbiddenBid, zeroIsBarred } = limitsOn(player, record.hands, rules);
  const open = range(zeroIsBarred ? 1 : 0, hand.cards).filter((bid) => bid !== forbiddenBid);
  /** @param {number} bid */
  const lands = (bid) => totals[player] + points(fullScoring(rules), bid, bid, hand.cards) + bonus === rules.target;
  return (hand.bids.has(player) ? [hand.bidOf(player)] : open).filter((bid) => bid <= hand.tricksLeft && lands(bid));
}

/** @param {Sheet} sheet @param {number} player */
export function landing(sheet, player) {
  const [bids, name, { target }] = [landingBids(sheet, player), sheet.names[player], sheet.rules];
  if (bids.length > sheet.record.openHand.cards)
    return _("Making any bid puts {name} on exactly {target}.", { name, target });
  return bids.length
    ? _("Making {bids} puts {name} on exactly {target}.", { bids: listed(bids, "or"), name, target })
    : "";
}

/** @param {Sheet} sheet */
export function onTarget({ turn, isPlayOff, contenders, totals, names: all, rules: { target } }) {
  const names = contenders
    .filter((player) => turn && !isPlayOff && totals[player] === target)
    .map((player) => all[player]);
  if (!names.length) return "";
  return ngettext(
    "{names} is on exactly {target}, but the race is judged when the hand ends.",
    "{names} are on exactly {target}, but the race is judged when the hand ends.",
    names.length,
    { names: listed(names), target },
  );
}

/** @param {Sheet} sheet */
export function outlook(sheet) {
  if (!(sheet.turn && sheet.rules.target)) return [];
  return [onTarget(sheet), ...sheet.turn.hand.order.map((player) => landing(sheet, player))].filter(Boolean);
}
