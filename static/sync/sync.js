// One exchange with the server for one game: send what is unsent, or else ask what is new.
// Any request may be lost, late or sent twice, and the game may be played on while it is away.

import { fromServer, isSame, lastHiddenBid } from "./saved-game.js";
import { hasUnsent } from "./storage.js";

// The server takes at most 500 entries, and 64 KB.
const MOST_ENTRIES = 500;
const MOST_BYTES = 50_000;

/**
 * @typedef {object} Outcome
 * @property {boolean} reached Whether the server answered as itself.
 * @property {string} [problem] Why it couldn't do that just now.
 * @property {boolean} [hasNews] Whether it had entries from another phone.
 * @property {boolean} [onlyConfirms] Whether it took our entries, and had nothing to add or reveal.
 * @property {number[]} [alreadyIn] Whose hidden bid was there before ours.
 * @property {boolean} [isGone] Whether the game was deleted, or is no longer ours to score.
 */

export class Sync {
  /** @param {import("./storage.js").GameStorage} storage @param {import("./server.js").Server} server */
  constructor(storage, server) {
    this.storage = storage;
    this.server = server;
  }

  /** @param {string} address @param {ServerGame} [pushed] The game from a live stream, which spares the asking. @returns {Promise<Outcome>} */
  async exchange(address, pushed) {
    const before = this.storage.load(address);
    if (before?.trouble) return { reached: true };
    const sent = before && hasUnsent(before) ? unsentOf(before) : null;
    const reply =
      before && sent
        ? await this.server.post(`/games/${address}/entries`, batch(before, sent))
        : await this.look(address, before, pushed);
    const now = this.storage.load(address);
    // Another tab has had its answer meanwhile, or the scorekeeper has chosen a version.
    if (now?.revision !== before?.revision || now?.confirmed !== before?.confirmed || now?.trouble)
      return { reached: reply.status > 0 };
    if (reply.status === 304) return { reached: true };
    if (reply.game?.keeps_score && reply.status === 200)
      return this.adopt(now, sent ?? [], reply.game, reply.already_in);
    const trouble = troubleIn(reply);
    if (!trouble) return { reached: false, problem: reply.problem };
    if (now && hasUnsent(now)) {
      this.storage.save({ ...now, trouble });
      return { reached: true };
    }
    this.storage.remove(address);
    return { reached: true, isGone: true };
  }

  /** @param {string} address @param {Saved | null} saved @param {ServerGame} [pushed] @returns {Promise<import("./server.js").Reply>} */
  async look(address, saved, pushed) {
    if (saved && pushed)
      return pushed.revision > (saved.revision ?? -1) ? { status: 200, game: pushed } : { status: 304 };
    return this.server.ask(`/games/${address}/entries.json`, {
      headers: saved ? { "If-None-Match": `W/"${saved.revision}"` } : {},
    });
  }

  /** @param {Saved | null} now @param {Timed[]} sent @param {ServerGame} game @param {number[]} bidders Whose hidden bid was there. @returns {Outcome} */
  adopt(now, sent, game, bidders = []) {
    const [old, confirmed] = [now?.entries ?? [], now?.confirmed ?? 0];
    const entries = [...old.slice(0, game.first), ...game.entries].map((entry, index) =>
      withOurNumber(entry, index < confirmed ? old.slice(index, index + 1) : sent),
    );
    const [expected, later] = [old.slice(0, confirmed + sent.length), old.slice(confirmed + sent.length)];
    // A batch that came twice finds its own bids there.
    const alreadyIn = bidders.filter((player) => !("bid" in (lastHiddenBid(entries, player) ?? {})));
    const hasNews =
      alreadyIn.length > 0 ||
      entries.length !== expected.length ||
      entries.some((entry, index) => !isSame(entry, expected[index]) || isOtherBid(entry, expected[index]));
    if (now && later.length && hasNews) {
      // Those later taps were made without the news, so the server must judge them against it.
      if (sent.length && sent.length === unsentOf(now).length)
        this.storage.save({ ...now, trouble: { kind: "conflict", theirs: { ...game, entries, first: 0 } } });
      return { reached: true };
    }
    this.storage.save({ ...fromServer({ ...game, entries }), entries: [...entries, ...later] });
    const onlyConfirms = sent.length > 0 && !hasNews && !old.some((entry) => entry.kind === "hidden-bid");
    return { reached: true, hasNews: hasNews && now !== null, onlyConfirms, alreadyIn };
  }
}

/** Whether a hidden bid has turned out to be another than we took it for. @param {Timed} theirs @param {Timed} ours */
const isOtherBid = (theirs, ours) => theirs.kind === "bid" && "bid" in ours && ours.bid !== theirs.bid;

/** The server hides even our own bids from us. We know them by their time. @param {Timed} entry @param {Timed[]} ours @returns {Timed} */
function withOurNumber(entry, ours) {
  if (entry.kind !== "hidden-bid" || "bid" in entry) return entry;
  const own = ours.find((one) => one.at === entry.at && isSame(one, entry));
  return own && "bid" in own ? { ...entry, bid: own.bid } : entry;
}

/** As many as one batch holds. @param {Saved} saved */
function unsentOf({ entries, confirmed }) {
  let bytes = 0;
  return entries.slice(confirmed, confirmed + MOST_ENTRIES).filter((entry) => {
    bytes += new TextEncoder().encode(JSON.stringify(entry)).length;
    return bytes < MOST_BYTES;
  });
}

/** @param {Saved} saved @param {Timed[]} entries */
function batch(saved, entries) {
  const { confirmed, start, details } = saved;
  const hidden = saved.entries.flatMap((entry, index) => (entry.kind === "hidden-bid" ? [{ index, entry }] : []));
  const beginning = {
    id: saved.id,
    players: start.names,
    first_dealer: start.first_dealer,
    rules: start.rules,
    agreement: saved.agreement,
    date: details.day,
    place: details.place,
    note: details.note,
    started_at: saved.started_at,
    previous: saved.previous,
  };
  return {
    follows: confirmed,
    after: saved.entries[confirmed - 1]?.at,
    first: hidden[0]?.index,
    entries,
    assumed: hidden.flatMap(({ index, entry }) => ("bid" in entry ? [[index, entry.bid]] : [])),
    start: saved.revision === null ? beginning : undefined,
  };
}

/** Nothing, where trying again may help. @param {import("./server.js").Reply} reply @returns {Trouble | undefined} */
function troubleIn({ status, game, problem }) {
  if (status === 409 && game) return { kind: "conflict", theirs: game };
  if ((status === 403 && problem) || (status === 200 && game)) return { kind: "withdrawn" };
  if (status === 404 && problem) return { kind: "deleted" };
  return status === 422 && problem ? { kind: "refused", problem } : undefined;
}
