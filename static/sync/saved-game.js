// A saved game as the engine plays it, and the ways in which it changes.

import { checkRoom } from "../engine/checks/play.js";
import { redacted } from "../engine/hidden-bids.js";
import { inForce } from "../engine/record.js";
import { replay } from "../engine/sheet.js";

/** 22 characters that nobody can guess. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return btoa(String.fromCharCode(...bytes))
    .slice(0, 22)
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/** A game that only this phone has so far. @param {Saved["start"]} start @param {Agreement | null} agreement @returns {Saved} */
export function newGame(start, agreement) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const facts = { start, agreement, details: { day, place: "", note: "" }, started_at: now.getTime(), entries: [] };
  return { format: 1, address: newToken(), id: newToken(), owns: true, revision: null, confirmed: 0, ...facts };
}

/** The entries, with each hidden bid whose number this phone knows. @param {Timed[]} entries @returns {Timed[]} */
export const withKnownBids = (entries) =>
  entries.map((entry) =>
    entry.kind === "hidden-bid" && "bid" in entry ? /** @type {Timed} */ ({ ...entry, kind: "bid" }) : entry,
  );

/** @type {WeakMap<Timed[], {sheet: Sheet, awaited: number[]}>} */
const replayed = new WeakMap();

/**
 * The sheet to play on. Once all have bid, a number that only the server has is asked for again.
 * @param {GameFacts} saved
 */
export function playable(saved) {
  const found = replayed.get(saved.entries) ?? replaySaved(saved);
  replayed.set(saved.entries, found);
  return found;
}

/** @param {GameFacts} saved */
function replaySaved({ start, entries }) {
  const known = withKnownBids(entries);
  const sheet = replay({ ...start, entries: known });
  const hand = sheet.record.openHand;
  if (!(hand.isBid && hand.hiddenBids.size)) return { sheet, awaited: [] };
  const facts = inForce(known).filter((fact) => fact.kind !== "hidden-bid");
  return { sheet: replay({ ...start, entries: facts }), awaited: [...hand.hiddenBids] };
}

/** The game as its pages show it. @param {GameFacts & {revision: number | null}} saved @returns {Stored} */
export function stored(saved) {
  const { address, details, entries, revision, start, started_at } = saved;
  const { sheet } = playable(saved);
  const game = { ...start, entries: sheet.record.facts };
  const shown = redacted(game, sheet);
  const page = {
    address,
    next: saved.next,
    tournament: saved.tournament,
    knownDetails: details,
    entries,
    revision: revision ?? 0,
    startedAt: started_at,
    game: { sequence: entries.length },
  };
  return { ...page, sheet: shown === game ? sheet : replay(shown) };
}

/** The game after a move, which gives its entries or refuses. @param {Saved} saved @param {(sheet: Sheet) => Entry[]} move @returns {Saved} */
export function afterMove(saved, move) {
  const { sheet, awaited } = playable(saved);
  const made = move(sheet);
  const [first] = made;
  if (first.kind === "bid" && awaited.includes(first.player)) {
    const hidden = lastHiddenBid(saved.entries, first.player);
    return {
      ...saved,
      entries: saved.entries.map((entry) => (entry === hidden ? { ...entry, bid: first.bid } : entry)),
    };
  }
  const entries = [...saved.entries, ...made.map((entry) => ({ ...entry, at: Date.now() }))];
  checkRoom({ ...saved.start, entries: entries.slice(0, -1) }, made[made.length - 1]);
  return { ...saved, entries };
}

/** @param {Timed[]} entries @param {number} player */
export const lastHiddenBid = (entries, player) =>
  inForce(entries)
    .filter((fact) => fact.kind === "hidden-bid" && fact.player === player)
    .at(-1);

/** Whether two entries say the same, whenever they were made. @param {Timed} one @param {Timed} other */
export function isSame(one, other) {
  const isHidden = one.kind === "hidden-bid" || other.kind === "hidden-bid";
  /** @param {Timed} entry */
  const said = ({ at, ...rest }) =>
    JSON.stringify(
      Object.entries(isHidden ? { ...rest, kind: rest.kind.replace("hidden-", ""), bid: 0 } : rest).sort(),
    );
  return said(one) === said(other);
}

/** The server's game, as this phone saves it. @param {ServerGame} server @returns {Saved} */
export function fromServer({ keeps_score, first, ...facts }) {
  return { format: 1, ...facts, confirmed: facts.entries.length };
}
