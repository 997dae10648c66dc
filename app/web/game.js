// A game against perfect play, with verdicts and hints. The server keeps nothing between moves.

/** @import { Board } from "./board.js" */
import { byId, fill, make, savePgn } from "./dom.js";
import { nameOf, numbered, paragraphsOf, textOf } from "./prose.js";
import { ask, attempt, consentToSolve, Latest } from "./server.js";

const hintLabels = ["Hint", "Which man?", "Which move?"];

export class Game {
  #board;
  #terms;
  #onChange;
  #latest = new Latest();
  /** @type {GameState | null} */
  #state = null;

  /** @param {string} place @param {Board} board @param {GameTerms} terms @param {(state: GameState) => void} onChange */
  constructor(place, board, terms, onChange) {
    fill(place, "game");
    this.#board = board;
    this.#terms = terms;
    this.#onChange = onChange;
    board.onMove = (move) => this.#play(move);
    byId("restart").onclick = () => attempt(() => this.#resume(""));
    this.#bind("hint", (state) => this.#giveHint(state));
    this.#bind("take-back", ({ moves, side }) => {
      const own = moves.findLastIndex((move) => move.side === side);
      return own >= 0 && this.#resume(textOf(moves.slice(0, own)));
    });
    this.#bind("save-game", async ({ moves }) => {
      savePgn("endlore-game", (await ask("game-pgn", { ...terms, moves: textOf(moves) })).pgn);
    });
  }

  /** @param {string} moves Those made so far. */
  async begin(moves) {
    const { fen, turn, needs_solving } = await ask("position", { fen: this.#terms.fen });
    this.#board.show(fen);
    this.#board.turnTo((this.#terms.side ?? turn) === "black" ? "black" : "white");
    if (needs_solving) await consentToSolve();
    await this.#resume(moves);
  }

  /** @param {string} id @param {(state: GameState) => unknown} action */
  #bind(id, action) {
    byId(id).onclick = () => attempt(() => this.#state && action(this.#state));
  }

  /** @param {Move} move */
  async #play(move) {
    const before = this.#state;
    if (!before) return;
    this.#board.show(move.fen, move);
    try {
      // The player sees his own move land before the answer comes.
      await this.#resume(textOf([...before.moves, move]), new Promise((resolve) => setTimeout(resolve, 300)));
    } catch (error) {
      if (this.#state === before) this.#show(before, null);
      throw error;
    }
  }

  /** @param {string} moves @param {Promise<unknown>} [pause] */
  async #resume(moves, pause) {
    const signal = this.#latest.next();
    const state = await ask("game", { ...this.#terms, moves }, signal);
    const own = state.moves.findLastIndex((move) => move.side === state.side);
    const before = { ...this.#terms, side: state.side, moves: textOf(state.moves.slice(0, own)) };
    const verdict = own < 0 ? null : await ask("verdict", { ...before, move: state.moves[own].uci }, signal);
    await pause;
    signal.throwIfAborted();
    this.#show(state, verdict);
    this.#onChange(state);
  }

  /** @param {GameState} state @param {Explanation | null} verdict On the player's last move. */
  #show(state, verdict) {
    const { moves, over, position, summary } = state;
    const last = moves.at(-1);
    this.#state = state;
    this.#board.show(position.fen, last);
    this.#board.allow(over ? [] : position.legal);
    // A drill's terms stand to the end. The value of a free game's start is soon out of date.
    const task = this.#terms.allowed ? state.task : `You have ${nameOf(state.side)}.`;
    byId("task").textContent = state.played_moves === 0 ? state.task : `${task} ${state.outlook}`;
    byId("outcome").className = state.on_course ? "good" : "bad";
    byId("outcome").replaceChildren(...(over ? [make("b", {}, state.ending), ` ${summary}`] : []));
    byId("efficiency").textContent = over || state.played_moves === 0 ? "" : summary;
    byId("verdict").dataset.verdict = verdict?.verdict ?? "";
    byId("verdict").replaceChildren(...(verdict ? paragraphsOf(verdict) : []));
    byId("reply").textContent = last && last.side !== state.side ? `${nameOf(last.side)} plays ${numbered(last)}.` : "";
    byId("played").textContent = moves.map((move, index) => numbered(move, index === 0)).join(" ");
    byId("counter").textContent = position.counter;
    byId("take-back").ariaDisabled = String(state.played_moves === 0);
    byId("hints").replaceChildren();
    this.#labelHint(over);
  }

  /** @param {boolean} isOver */
  #labelHint(isOver) {
    const label = hintLabels.at(byId("hints").childElementCount);
    byId("hint").textContent = label ?? hintLabels[0];
    byId("hint").ariaDisabled = String(isOver || !label);
  }

  /** @param {GameState} state */
  async #giveHint(state) {
    if (state.over) return;
    const { steps, uci } = await ask("hint", { ...this.#terms, side: state.side, moves: textOf(state.moves) });
    const given = byId("hints").childElementCount;
    if (state !== this.#state || given === steps.length) return;
    byId("hints").append(make("li", {}, steps[given]));
    if (given === 1) this.#board.light([uci.slice(0, 2)]);
    if (given === 2) this.#board.point(uci);
    this.#labelHint(false);
  }
}
