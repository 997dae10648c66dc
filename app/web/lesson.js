// An annotated line, to step through or to guess move by move.

/** @import { Board } from "./board.js" */
import { addressOf, compact } from "./address.js";
import { byId, fill, make } from "./dom.js";
import { lineOf, numbered, paragraphsOf } from "./prose.js";
import { ask, attempt, consentToSolve, Latest } from "./server.js";

/** What is said of a guess. It does not give the answer away. @type {Record<string, string>} */
const judgements = {
  optimal: "is as good, but the line has another move.",
  incorrect: "spoils the result.",
  otherwise: "does not spoil the result, but the line has another move.",
};

export class Lesson {
  #board;
  #model;
  #onStep;
  #latest = new Latest();
  #plies = 0;
  /** Each move with its notes. It is hidden until it has been reached. @type {HTMLElement[]} */
  #entries;

  /** @param {string} place @param {Board} board @param {Model} model @param {string[]} idea Its paragraphs.
   * @param {(plies: number) => void} onStep */
  constructor(place, board, model, idea, onStep) {
    fill(place, "lesson");
    this.#board = board;
    this.#model = model;
    this.#onStep = onStep;
    this.#entries = model.moves.map((move, ply) => this.#entryOf(move, ply));
    byId("idea").append(...idea.map((words) => make("p", {}, words)));
    byId("score").append(...this.#entries);
    byId("reveal").onclick = () => this.reveal(model.moves.length);
    byId("limits").hidden = model.limits.length === 0;
    for (const { text, fen } of model.limits) {
      byId("limits").append(make("p", {}, `${text} `, make("a", { href: addressOf("/", { fen: compact(fen) }) }, "Explore")));
    }
    board.turnTo(model.side);
    board.onMove = (move) => this.#guess(move);
    board.enableSteps((step) => this.goTo(this.#plies + step));
  }

  /** @param {number} plies */
  reveal(plies) {
    for (const entry of this.#entries.slice(0, plies)) entry.hidden = false;
    byId("reveal").hidden = this.#entries.every((entry) => !entry.hidden);
  }

  /** @param {number} wanted Plies into the line. */
  async goTo(wanted) {
    const { moves } = this.#model;
    const plies = Math.min(Math.max(Math.trunc(wanted) || 0, 0), moves.length);
    const last = moves[plies - 1];
    const { squares, arrows } = last ?? this.#model;
    this.#plies = plies;
    this.#board.show(this.#fen, last);
    this.#board.light(squares, arrows);
    this.#board.showSteps(plies, moves.length);
    this.reveal(plies);
    for (const [ply, entry] of this.#entries.entries()) entry.children[0].ariaCurrent = ply + 1 === plies ? "step" : null;
    byId("score").scrollTo({ top: (this.#entries[plies - 1]?.offsetTop ?? 0) - byId("score").clientHeight / 2 });
    const invitation = [make("b", {}, "Play the move that you expect, or step forward.")];
    byId("note").replaceChildren(...(last ? [make("b", {}, numbered(last)), ` ${last.note}`] : invitation));
    this.#onStep(plies);
    const signal = this.#latest.next();
    if (plies < moves.length) this.#board.allow((await ask("position", { fen: this.#fen }, signal)).legal);
  }

  get #fen() {
    return this.#model.moves[this.#plies - 1]?.fen ?? this.#model.fen;
  }

  /** @param {NotedMove} move @param {number} ply */
  #entryOf(move, ply) {
    const previous = this.#model.moves[ply - 1];
    const isFirst = Boolean(!previous || previous.note || previous.mistake || previous.slow);
    const onclick = () => attempt(() => this.goTo(ply + 1));
    const button = make("button", { className: "ply", onclick }, numbered(move, isFirst) + (move.only ? "!" : ""));
    const entry = make("span", { hidden: true }, button, ` ${move.note} `);
    const mistake = move.mistake ?? move.slow;
    if (!mistake) return entry;
    const { moves, note } = mistake;
    /** @param {number} plies */
    const stray = (plies) => {
      this.#latest.next();
      this.#plies = ply;
      this.#board.show(moves[plies - 1].fen, moves[plies - 1]);
      byId("note").replaceChildren(note);
    };
    entry.append(make("p", { className: "aside" }, "A typical mistake: ", ...lineOf(moves, stray), ` ${note}`));
    return entry;
  }

  /** @param {Move} move */
  async #guess(move) {
    const { moves, side } = this.#model;
    if (move.uci !== moves[this.#plies].uci) return this.#judge(move);
    await this.goTo(this.#plies + 1);
    if (move.side !== side || this.#plies === moves.length) return;
    // The note on the player's move stays, beside the answer to it.
    const note = [...byId("note").childNodes];
    await this.goTo(this.#plies + 1);
    byId("note").prepend(make("p", {}, ...note));
  }

  /** @param {Move} move It is not that of the line. */
  async #judge(move) {
    await this.goTo(this.#plies);
    await consentToSolve();
    const verdict = await ask("verdict", { fen: this.#fen, move: move.uci }, this.#latest.next());
    const onclick = () => byId("note").replaceChildren(...paragraphsOf(verdict, this.#board));
    const judgement = judgements[verdict.verdict ?? ""] ?? judgements.otherwise;
    byId("note").replaceChildren(`${move.san} ${judgement} Try again. `, make("button", { onclick }, "Tell me why"));
  }
}
