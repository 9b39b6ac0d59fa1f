// Two versions of one game: how they differ, and what becomes of them when the table chooses.

import { handWithHiddenBids } from "../engine/hidden-bids.js";
import { inForce } from "../engine/record.js";
import { fromServer, isSame, newGame, playable, withKnownBids } from "./saved-game.js";

/** What each version has in force, after what both have. @param {Saved} saved @param {ServerGame} server */
export function differences(saved, server) {
  const [ours, theirs] = [inForce(withKnownBids(saved.entries)), inForce(server.entries)];
  const stillHidden = handWithHiddenBids(playable(saved).sheet);
  /** Where we have played on with our own number, the server's hidden one may be another. @param {Timed} one @param {Timed} other */
  const agree = (one, other) =>
    isSame(one, other) && (other.kind !== "hidden-bid" || "bid" in other || other.hand === stillHidden);
  let shared = 0;
  while (shared < Math.min(ours.length, theirs.length) && agree(ours[shared], theirs[shared])) shared += 1;
  return { shared: theirs.slice(0, shared), ours: ours.slice(shared), theirs: theirs.slice(shared) };
}

/**
 * Store what the table chose: "ours", "theirs" or "apart". Gives the address of the game that goes on.
 * @param {import("./storage.js").GameStorage} storage @param {Saved} saved @param {string} choice
 */
export function choose(storage, saved, choice) {
  const server = saved.trouble?.kind === "conflict" ? saved.trouble.theirs : null;
  const own = choice === "apart" ? apart(saved) : null;
  // The copy is stored before the original goes.
  if (own) storage.save(own);
  if (server) storage.save(choice === "ours" ? overruling(saved, server) : fromServer(server));
  else storage.remove(saved.address);
  return (own ?? saved).address;
}

/** Our version goes on. Theirs is undone, so it stays in the log. @param {Saved} saved @param {ServerGame} server @returns {Saved} */
function overruling(saved, server) {
  const { ours, theirs } = differences(saved, server);
  // The server lets no entry be earlier than the one before it, so a later Undo would cost ours their times.
  const at = ours[0]?.at ?? Date.now();
  const undos = theirs.map(() => /** @type {Timed} */ ({ kind: "undo", at }));
  return { ...fromServer(server), entries: [...server.entries, ...undos, ...ours.filter(isKnown)] };
}

/** Our version as a game of its own. @param {Saved} saved @returns {Saved} */
function apart({ start, agreement, details, started_at, entries }) {
  const known = withKnownBids(entries);
  return {
    ...newGame(start, agreement),
    details,
    started_at,
    entries: known.every(isKnown) ? known : inForce(known).filter(isKnown),
  };
}

/** @param {Timed} entry */
const isKnown = (entry) => entry.kind !== "hidden-bid";
