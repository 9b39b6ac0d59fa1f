// What the table screen shows. It mirrors presenters/table_screen.py.

import { inTheGame } from "../engine/checks/seats.js";
import { range } from "../engine/rules.js";
import { place } from "../wording/commentary.js";
import { labels } from "../wording/names.js";

const MOST_RUNGS = 31;

/** @param {Sheet} sheet @param {Turn} turn @param {Entry} [latest] */
export function tableScreen(sheet, turn, latest) {
  const result = (!turn.hand.haveBid.size && sheet.scored.at(-1)) || null;
  const hand = result?.hand ?? turn.hand;
  const here = inTheGame(sheet.record);
  const players = result ? sheet.ranking.filter((player) => here.includes(player)) : here;
  const asked = !result && turn.phase !== "misses" ? turn.player : null;
  const rows = players.map((player) => playerRow(sheet, hand, result, player, player === asked));
  const soFar = (turn.phase === "bid" ? turn.hand.bids : turn.hand.tricks).get(turn.player);
  const keys = range(0, turn.hand.cards).map((number) => ({
    number,
    allowed: turn.allows(number) && number !== soFar,
    forbidden: turn.forbids(number),
    isTheBid: number === turn.hand.bids.get(turn.player),
    guard: guard(sheet, latest, number),
  }));
  const columns = keys.length <= 5 ? keys.length : Math.ceil(keys.length / Math.ceil(keys.length / 6));
  return { turn, result, hand, ladder: ladder(sheet, hand), rows, keys, columns };
}

/** @param {Sheet} sheet @param {Entry} [latest] */
export const endsAHand = (sheet, latest) =>
  (latest?.kind === "tricks" || latest?.kind === "misses") && latest.hand < sheet.record.openHand.number;

/** @param {Sheet} sheet @param {Hand} hand @param {Row | null} result @param {number} player @param {boolean} asked */
function playerRow(sheet, hand, result, player, asked) {
  return {
    player,
    label: labels(sheet.names)[player],
    deals: !result && player === hand.dealer,
    asked,
    bid: hand.bids.get(player) ?? null,
    bidIsHidden: hand.hiddenBids.has(player),
    tricks: hand.tricks.get(player) ?? null,
    made: hand.made(player),
    points: result?.points.get(player) ?? null,
    bounced: result?.bounced.has(player),
    total: sheet.totals[player],
    place: place(sheet, player),
    isAhead: sheet.leaders.includes(player),
    sitsOut: !result && sheet.contenders.includes(player) && !hand.seats.includes(player),
  };
}

/** @param {Sheet} sheet @param {Hand} hand */
function ladder(sheet, hand) {
  const cards = [...sheet.record.hands.map((dealt) => dealt.cards), ...sheet.toCome];
  const first = Math.max(0, Math.min(hand.number - Math.floor(MOST_RUNGS / 2), cards.length - MOST_RUNGS));
  const shown = cards.slice(first, first + MOST_RUNGS);
  return shown.map((dealt, n) => ({
    number: first + n + 1,
    height: 5 + Math.floor((15 * dealt) / Math.max(...shown)),
  }));
}

/** @param {Sheet} sheet @param {Entry | undefined} latest @param {number} number */
function guard(sheet, latest, number) {
  if (latest?.kind === "tricks" && endsAHand(sheet, latest)) {
    const { tricks, order } = sheet.record.hands[latest.hand - 1];
    if (number === tricks.get(order[order.length - 1])) return "stray";
  }
  if (latest?.kind === "bid") return latest.bid === number ? "double" : "";
  if (latest?.kind === "tricks") return latest.tricks === number ? "double" : "";
  return latest?.kind === "misses" ? "double" : "";
}
