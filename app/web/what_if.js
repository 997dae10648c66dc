// What the result would be with one thing changed: the turn, a man or a rule.

import { byId, make, refill } from "./dom.js";
import { ask, attempt, Latest } from "./server.js";

export class WhatIfPanel {
  #panel = byId("what-if", HTMLDetailsElement);
  #latest = new Latest();
  #visit;
  /** @type {string | null} */
  #fen = null;

  /** @param {(fen: string) => unknown} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#panel.ontoggle = () => this.follow(this.#fen);
    byId("solve-rules").onclick = () => attempt(() => this.#fill(true));
  }

  /** @param {string | null} fen Null while no table speaks of the board. */
  follow(fen) {
    this.#fen = fen;
    this.#latest.next();
    this.#panel.hidden = fen === null;
    byId("solve-rules").hidden = true;
    refill(byId("suppositions"), []);
    if (fen !== null && this.#panel.open) attempt(() => this.#fill(false));
  }

  /** @param {boolean} solves A changed rule needs tables of its own. */
  async #fill(solves) {
    const query = { fen: this.#fen ?? undefined, solve: solves ? "yes" : undefined };
    const all = await ask("what-if", query, this.#latest.next());
    const rows = all.filter((one) => one.outcome).map(({ change, outcome, matters, fen }) => {
      const lead = fen ? make("button", { className: "ply", onclick: () => this.#visit(fen) }, `${change},`) : `${change},`;
      return make("li", { className: matters ? "matters" : "" }, lead, ` ${outcome}${matters ? "" : ", as now"}.`);
    });
    refill(byId("suppositions"), rows);
    byId("solve-rules").hidden = rows.length === all.length;
  }
}
