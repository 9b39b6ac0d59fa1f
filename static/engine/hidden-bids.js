// Simultaneous bids stay hidden until all are in. It mirrors hidden_bids.py.

import { inForce } from "./record.js";

/** @param {Sheet} sheet */
export function handWithHiddenBids({ record, rules }) {
  return rules.bidding === "together" && !record.openHand.isBid ? record.openHand.number : null;
}

/** The game with a placeholder for each hidden bid. @param {Game} game @param {Sheet} sheet @returns {Game} */
export function redacted(game, sheet) {
  const hand = handWithHiddenBids(sheet);
  if (hand === null) return game;
  /** @param {Entry} entry @returns {Entry} */
  const shown = (entry) =>
    (entry.kind === "bid" || entry.kind === "correct-bid") && entry.hand === hand
      ? { kind: "hidden-bid", hand, player: entry.player }
      : entry;
  // Misses that were noted before a misdeal need their bids, which everybody has seen.
  const misses = inForce(game.entries).filter((fact) => "players" in fact && fact.hand === hand);
  const seen = game.entries.lastIndexOf(misses[misses.length - 1]);
  return { ...game, entries: game.entries.map((entry, index) => (index < seen ? entry : shown(entry))) };
}
