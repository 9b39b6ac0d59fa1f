// Two phones and a seat play one game over a bad network. test_two_phones.py is their server, and their judge.

import { allow } from "../../../static/engine/checks/mishaps.js";
import * as play from "../../../static/engine/checks/play.js";
import { Refusal } from "../../../static/engine/checks/refusal.js";
import { afterMove, newGame, playable, stored } from "../../../static/sync/saved-game.js";
import { hasUnsent } from "../../../static/sync/storage.js";
import { choose } from "../../../static/sync/versions.js";
import { ask, Dice, Network, newPhone } from "./table-of-phones.js";

const STEPS = 170;
const SEAT = 1;

let clock = Date.UTC(2024, 0, 1);
Date.now = () => clock;

function randomEntry(sheet, dice) {
  const { turn, names } = sheet;
  if (!turn || dice.chance(12)) return play.undo(sheet);
  const { number: hand, cards, order } = turn.hand;
  if (dice.chance(8)) return play.trump(sheet, dice.pick(["spades", "hearts"]));
  if (dice.chance(10)) {
    const player = dice.pick(order);
    const mishaps = [
      { kind: "misdeal", hand },
      { kind: "adjust", hand, player, points: -1 - dice.below(5), reason: "a revoke" },
      { kind: "join", hand: hand + 1, name: `Guest ${names.length}`, left_of: player, start: 0 },
      { kind: "correct-bid", hand: hand - 1, player, bid: dice.below(2) },
    ];
    const hasBidBefore = sheet.record.hands[hand - 2]?.bids.has(player);
    return allow(sheet, dice.pick(hasBidBefore ? mishaps : mishaps.slice(0, -1)));
  }
  if (turn.phase === "bid") return play.bid(sheet, dice.below(cards + 1), dice.pick(turn.bidders));
  if (turn.phase === "tricks") return play.tricks(sheet, dice.below(cards + 1));
  const missed = order.filter(() => dice.chance(50));
  return play.misses(sheet, missed);
}

class Table {
  constructor({ seed, start, agreement }) {
    this.met = {};
    this.dice = new Dice(seed);
    this.network = new Network(this.dice, (what) => this.note(what));
    this.phones = [newPhone("owner", this.network), newPhone("pencil", this.network)];
    this.seat = { taps: [], game: null };
    const game = { ...newGame(start, agreement), started_at: clock };
    this.address = game.address;
    this.phones[0].storage.save(game);
  }

  note(what) {
    this.met[what] = (this.met[what] ?? 0) + 1;
  }

  async play() {
    const { dice, network } = this;
    for (let step = 0; step < STEPS; step += 1) {
      clock += 1000;
      this.isShared ||= ask({ call: "share", address: this.address, seat: SEAT });
      const phone = this.isShared && dice.chance(35) ? this.phones[1] : this.phones[0];
      if (dice.chance(55)) await network.move(true);
      else if (dice.chance(45)) this.exchange(phone, this.address);
      else if (dice.chance(20)) this.bidFromTheSeat();
      else if (phone.storage.load(this.address)?.trouble) this.decide(phone, dice.pick(["ours", "theirs", "apart"]));
      else this.tap(phone, (sheet) => randomEntry(sheet, dice));
    }
  }

  tap(phone, entryFor) {
    const saved = phone.storage.load(this.address);
    if (!saved) return;
    try {
      const next = afterMove(saved, (sheet) => [entryFor(sheet)]);
      phone.storage.save(next);
      const made = next.entries.slice(saved.entries.length);
      phone.taps.push(...made.map((entry) => ({ entry })));
      this.note(made[0]?.kind ?? "hidden bid entered again");
      if (phone.requestsAway) this.note("tap while away");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** A second request at once is another tab's. */
  async exchange(phone, address) {
    if (phone.requestsAway > 1) return;
    phone.requestsAway += 1;
    const before = phone.storage.load(address);
    const outcome = await phone.sync.exchange(address);
    phone.requestsAway -= 1;
    const unsent = before?.entries.slice(before.confirmed) ?? [];
    for (const player of outcome.alreadyIn ?? []) {
      this.note("already in");
      const bids = unsent.filter((entry) => entry.kind === "bid" && entry.player === player);
      this.tell(phone, bids);
    }
    const saved = phone.storage.load(address);
    if (saved && !stored(saved).sheet.totals.every(Number.isInteger)) throw new Error("A total is no number.");
  }

  tell(phone, entries) {
    for (const tap of phone.taps) tap.was_told ||= entries.some((entry) => entry.at === tap.entry.at);
  }

  decide(phone, choice) {
    const saved = phone.storage.load(this.address);
    if (saved.trouble.kind === "refused") throw new Error(saved.trouble.problem);
    this.note(saved.trouble.kind);
    this.note(choice);
    this.tell(phone, saved.entries.slice(saved.confirmed));
    const next = phone.storage.load(choose(phone.storage, saved, choice));
    if (choice === "ours") phone.taps.push(...next.entries.slice(next.confirmed).map((entry) => ({ entry })));
  }

  /** Its page may be old by the time that the form is sent. */
  bidFromTheSeat() {
    const { dice, seat, address } = this;
    if (!this.isShared) return;
    if (!seat.game || dice.chance(70))
      seat.game = ask({ call: "request", who: "seat", path: `/games/${address}/entries.json` }).json.game;
    const { turn } = playable(seat.game).sheet;
    if (!turn?.bidders.includes(SEAT)) return;
    const form = { sequence: seat.game.entries.length, player: SEAT, bid: dice.below(2) };
    const entry = { kind: "bid", hand: turn.hand.number, player: SEAT, bid: form.bid, at: clock };
    const [isTaken] = [1, 2].map(() => ask({ call: "send_form", address, form }));
    seat.taps.push({ entry, was_told: !isTaken });
    if (isTaken) this.note("bid from a seat");
  }

  /** On a good network, until neither phone has anything to send or to learn. */
  async settle(phones, choices) {
    await this.network.drain();
    for (let quiet = 0, round = 0; quiet < 2; round += 1) {
      if (round > 12) throw new Error("The phones never agree.");
      quiet += 1;
      for (const phone of phones) {
        clock += 1000;
        if (phone.storage.load(this.address)?.trouble) this.decide(phone, this.dice.pick(choices));
        if (phone.storage.all().some(hasUnsent)) quiet = 0;
        for (const address of new Set([this.address, ...phone.storage.all().map((saved) => saved.address)])) {
          this.exchange(phone, address);
          await this.network.drain();
        }
      }
      this.isShared ||= ask({ call: "share", address: this.address, seat: SEAT });
    }
  }

  /** The second phone has a tap unsent when it is shut out, and keeps its version. */
  async shutOut(how) {
    const phone = this.phones[1];
    this.tap(phone, (sheet) => (sheet.turn ? play.end(sheet) : play.undo(sheet)));
    ask({ call: how, address: this.address });
    await this.settle([phone], ["apart"]);
    ask({ call: "check_kept", games: phone.storage.all(), address: this.address, last: phone.taps.at(-1).entry });
  }
}

for (let given = ask({ call: "next_table" }); given; given = ask({ call: "next_table" })) {
  const table = new Table(given);
  await table.play();
  await table.settle(table.phones, ["ours", "theirs", "apart"]);
  ask({
    call: "check",
    address: table.address,
    games: table.phones.map((phone) => phone.storage.all()),
    taps: [...table.phones, table.seat].map((one) => one.taps),
  });
  await table.shutOut(table.dice.pick(["take_the_pencil_back", "delete"]));
  ask({ call: "count", met: table.met });
}
