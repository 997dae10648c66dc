// An annotated line, to step through or to guess move by move.

/** @import { Board } from "./board.js" */
import { byId, fill, make } from "./dom.js";
import { lineOf, numbered, paragraphsOf } from "./prose.js";
import { ask, attempt, Latest } from "./server.js";

export class Lesson {
  #board;
  #chapter;
  #onEnd;
  #latest = new Latest();
  #plies = 0;
  /** @type {HTMLElement[]} */
  #buttons = [];

  /** @param {string} place @param {Board} board @param {Chapter} chapter @param {() => void} onEnd */
  constructor(place, board, chapter, onEnd) {
    fill(place, "lesson");
    this.#board = board;
    this.#chapter = chapter;
    this.#onEnd = onEnd;
    for (const [ply, move] of chapter.moves.entries()) this.#write(move, ply);
    board.turnTo(chapter.side);
    board.onMove = (move) => this.#guess(move);
    board.enableSteps((step) => this.goTo(Math.min(Math.max(this.#plies + step, 0), chapter.moves.length)));
  }

  /** @param {number} plies */
  async goTo(plies) {
    const { moves, introduction } = this.#chapter;
    const last = moves[plies - 1];
    this.#plies = plies;
    this.#board.show(this.#fen, last);
    this.#board.showSteps(plies, moves.length);
    for (const [ply, button] of this.#buttons.entries()) button.ariaCurrent = ply + 1 === plies ? "step" : null;
    const top = (this.#buttons[plies - 1]?.offsetTop ?? 0) - byId("score").clientHeight / 2;
    byId("score").scrollTo({ top });
    const opening = [make("p", {}, introduction), make("b", {}, "Step forward, or play the move that you expect.")];
    byId("note").replaceChildren(...(last ? [make("b", {}, numbered(last)), ` ${last.note}`] : opening));
    if (plies === moves.length) this.#onEnd();
    const signal = this.#latest.next();
    if (plies < moves.length) this.#board.allow((await ask("position", { fen: this.#fen }, signal)).legal);
  }

  get #fen() {
    return this.#chapter.moves[this.#plies - 1]?.fen ?? this.#chapter.fen;
  }

  /** @param {NotedMove} move @param {number} ply */
  #write(move, ply) {
    const previous = this.#chapter.moves[ply - 1];
    const label = numbered(move, Boolean(!previous || previous.note || previous.mistake)) + (move.only ? "!" : "");
    const button = make("button", { className: "ply", onclick: () => attempt(() => this.goTo(ply + 1)) }, label);
    this.#buttons.push(button);
    byId("score").append(button, ` ${move.note} `);
    if (!move.mistake) return;
    const { moves, note } = move.mistake;
    /** @param {number} plies */
    const stray = (plies) => {
      this.#latest.next();
      this.#plies = ply;
      this.#board.show(moves[plies - 1].fen, moves[plies - 1]);
      byId("note").replaceChildren(note);
    };
    byId("score").append(make("p", { className: "aside" }, "Not ", ...lineOf(moves, stray), ` ${note}`));
  }

  /** @param {Move} move */
  async #guess(move) {
    const { moves, side } = this.#chapter;
    const expected = moves[this.#plies];
    if (move.uci === expected.uci) {
      await this.goTo(this.#plies + 1);
      if (move.side !== side || this.#plies === moves.length) return;
      // The note on the player's move stays, beside the answer to it.
      const note = [...byId("note").childNodes];
      await this.goTo(this.#plies + 1);
      byId("note").prepend(make("p", {}, ...note));
      return;
    }
    await this.goTo(this.#plies);
    const verdict = await ask("verdict", { fen: this.#fen, move: move.uci }, this.#latest.next());
    byId("note").replaceChildren(...paragraphsOf(verdict, this.#board), "The line has another move.");
  }
}
