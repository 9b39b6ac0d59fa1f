// Who sits where, and who plays which hand. It mirrors seating.py.

import { fromLeftOf } from "./rules.js";

export class Seating {
  /** @param {number[]} ring @param {[since: number, player: number, isHere: boolean][]} moves @param {Going[]} sittingOut */
  constructor(ring, moves = [], sittingOut = []) {
    this.ring = ring;
    this.moves = moves;
    this.sittingOut = sittingOut;
  }

  /** @param {number} hand */
  atTable(hand) {
    const here = new Map(this.moves.filter(([since]) => since <= hand).map(([, player, isHere]) => [player, isHere]));
    return this.ring.filter((player) => here.get(player) ?? true);
  }

  /** @param {number} hand */
  playing(hand) {
    return this.atTable(hand).filter((p) => !this.sittingOut.some((out) => out.hand === hand && out.player === p));
  }

  /** @param {number} player @param {number} hand */
  leftOf(player, hand) {
    const playing = this.playing(hand);
    return fromLeftOf(player, this.ring).filter((other) => playing.includes(other));
  }

  /** @param {SeatChange} change */
  after(change) {
    let [ring, moves, sittingOut] = [this.ring, this.moves, this.sittingOut];
    if (change.kind === "join" || change.kind === "rejoin") {
      const player = change.kind === "join" ? ring.length : change.player;
      if (change.kind === "join") moves = [...moves, [0, player, false]];
      moves = [...moves, [change.hand, player, true]];
      ring = ring.filter((other) => other !== player);
      ring.splice(ring.indexOf(change.left_of) + 1, 0, player);
    } else if (change.kind === "reseat") ring = [...new Set([...change.order, ...ring])];
    else if (change.kind === "leave") moves = [...moves, [change.hand, change.player, false]];
    else sittingOut = [...sittingOut, change];
    return new Seating(ring, moves, sittingOut);
  }
}
