// The zone of one man, laid over the board: what the result would be with him on each square.

/** @import { Board } from "./board.js" */
import { byId, make, pictureOf, refill } from "./dom.js";
import { manOf } from "./prose.js";
import { ask, attempt, Latest } from "./server.js";

export class ZonePanel {
  #board;
  #latest = new Latest();
  /** It stays chosen from move to move. @type {{piece: string, square: string} | undefined} */
  #chosen;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string | null} fen Null while no table speaks of the board. */
  follow(fen) {
    const signal = this.#latest.next();
    byId("zone").hidden = fen === null;
    byId("zone-key").replaceChildren();
    this.#board.shade([]);
    if (fen === null) return;
    const { men } = this.#board;
    const alike = men.filter((man) => man.piece === this.#chosen?.piece);
    const chosen = alike.find((man) => man.square === this.#chosen?.square) ?? alike.at(0);
    this.#chosen = chosen;
    const buttons = men.map((man) => {
      const label = `${manOf(man.piece)} on ${man.square}`;
      const onclick = () => {
        this.#chosen = man === chosen ? undefined : man;
        this.follow(fen);
      };
      const states = { ariaPressed: `${man === chosen}`, ariaCurrent: man === chosen ? "true" : null };
      return make("button", { className: "man", ariaLabel: `Zone: ${label}`, title: label, onclick, ...states }, pictureOf(man.piece));
    });
    refill(byId("zone-men"), buttons);
    if (chosen) attempt(async () => this.#show(await ask("zone", { fen, man: chosen.square }, signal)));
  }

  /** @param {ZonePart[]} parts */
  #show(parts) {
    this.#board.shade(parts);
    const rows = parts.map(({ winner, text }) => make("li", {}, make("i", { className: winner ?? "draw" }), text));
    byId("zone-key").replaceChildren(...rows);
  }
}
