// The games in this phone's storage. It is read afresh each time, so two tabs always agree.

import { Refusal } from "../engine/checks/refusal.js";
import { _ } from "../wording/language.js";

const MOST_CONFIRMED = 20;

export class GameStorage {
  /** @param {Storage | undefined} items Nothing, where the browser refuses storage. @param {string} site */
  constructor(items, site) {
    this.items = items;
    this.prefix = `game ${site} `;
    /** The game last read or written, which needn't be parsed and replayed again. */
    this.latest = { text: "null", saved: /** @type {Saved | null} */ (null) };
  }

  /** @param {string} address @returns {Saved | null} */
  load(address) {
    try {
      const text = this.items?.getItem(this.prefix + address) ?? "null";
      if (text !== this.latest.text) this.latest = { text, saved: JSON.parse(text) };
      return this.latest.saved;
    } catch {
      return null;
    }
  }

  /** The latest played first. */
  all() {
    const keys = Object.keys(this.items ?? {}).filter((key) => key.startsWith(this.prefix));
    const games = keys.flatMap((key) => this.load(key.slice(this.prefix.length)) ?? []);
    return games.sort((one, other) => playedAt(other) - playedAt(one));
  }

  /** Refuses where the game can't be stored, even after making room. @param {Saved} saved */
  save(saved) {
    if (this.write(saved)) return;
    for (const { address } of this.confirmed().reverse()) {
      if (address !== saved.address) this.remove(address);
      if (this.write(saved)) return;
    }
    throw new Refusal(_("That was not saved: this phone's storage is full, or the browser doesn't allow it."));
  }

  /** @param {string} address */
  remove(address) {
    this.items?.removeItem(this.prefix + address);
  }

  /** The games that the server has whole. */
  confirmed() {
    return this.all().filter((saved) => !hasUnsent(saved) && !saved.trouble);
  }

  /** Forget the oldest of them. */
  keepAtMost(most = MOST_CONFIRMED) {
    for (const { address } of this.confirmed().slice(most)) this.remove(address);
  }

  /** @param {Saved} saved */
  write(saved) {
    try {
      const text = JSON.stringify(saved);
      this.items?.setItem(this.prefix + saved.address, text);
      this.latest = { text, saved };
      return Boolean(this.items);
    } catch {
      return false;
    }
  }
}

/** @param {Saved} saved */
export const hasUnsent = (saved) => saved.revision === null || saved.confirmed < saved.entries.length;

/** @param {Saved} saved */
const playedAt = (saved) => saved.entries.at(-1)?.at ?? saved.started_at;
