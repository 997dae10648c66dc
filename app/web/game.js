// A game against perfect play, with verdicts and hints. The server keeps nothing between moves.

/** @import { Board } from "./board.js" */
import { byId, fill, make, refill, savePgn } from "./dom.js";
import { lineOf, nameOf, numbered, paragraphsOf, textOf } from "./prose.js";
import { ask, attempt, consentToSolve, Latest } from "./server.js";

const hintLabels = ["Hint", "Which man?", "Which move?"];

/** As in 2026-12-31-070500, by the player's clock. */
function timeStamp() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}

export class Game {
  /** Where a man has to get. @type {string[]} */
  target = [];
  #board;
  #terms;
  #onChange;
  #latest = new Latest();
  /** @type {GameState | null} */
  #state = null;
  /** The player has made a move that the state does not have yet. */
  #isWaiting = false;
  /** What the board shows: a point in the game, or in a line that branches from it. @type {{moves: Move[], plies: number}} */
  #view = { moves: [], plies: 0 };

  /** @param {string} place @param {Board} board @param {GameTerms} terms @param {(state: GameState) => void} onChange */
  constructor(place, board, terms, onChange) {
    fill(place, "game");
    this.#board = board;
    this.#terms = terms;
    this.#onChange = onChange;
    board.onMove = (move) => this.#play(move);
    board.enableSteps((step) => this.#look(this.#view.moves, this.#view.plies + step));
    this.#bind("hint", (state) => this.#giveHint(state));
    this.#bind("to-game", ({ moves }) => this.#look(moves, moves.length));
    this.#bind("restart", ({ over, played_moves }) => {
      if (over || played_moves === 0 || confirm("Give up this game, and start it again?")) return this.#resume("");
    });
    this.#bind("take-back", ({ moves, side }) => {
      const kept = this.#isWaiting ? moves.length : moves.findLastIndex((move) => move.side === side);
      return kept >= 0 && this.#resume(textOf(moves.slice(0, kept)));
    });
    this.#bind("save-game", async ({ fen, moves }) => {
      const { material } = await ask("position", { fen });
      savePgn(`endlore-${material}-${timeStamp()}`, (await ask("game-pgn", { ...terms, moves: textOf(moves) })).pgn);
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
    this.#isWaiting = true;
    byId("take-back").ariaDisabled = "false";
    try {
      // The player sees his own move land before the answer comes.
      await this.#resume(textOf([...before.moves, move]), new Promise((resolve) => setTimeout(resolve, 300)));
    } catch (error) {
      const isOvertaken = error instanceof Error && error.name === "AbortError";
      if (!isOvertaken) this.#show(before, null);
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
    const earlier = moves.slice(0, moves.findLastIndex((move) => move.side === state.side));
    /** @type {import("./prose.js").Follow} */
    const follow = (line, plies) => this.#look([...earlier, ...line], earlier.length + plies);
    const left = (this.#terms.allowed ?? 0) - state.played_moves;
    this.#state = state;
    this.#isWaiting = false;
    this.#look(moves, moves.length);
    byId("moves-left").textContent = this.#terms.allowed && !over ? `${left} ${left === 1 ? "move" : "moves"} left` : "";
    // A drill's terms stand to the end. The value of a free game's start is soon out of date.
    const task = this.#terms.allowed ? state.task : `You have ${nameOf(state.side)}.`;
    byId("task").textContent = state.played_moves === 0 ? state.task : `${task} ${state.outlook}`;
    byId("outcome").className = state.on_course ? "good" : "bad";
    byId("outcome").replaceChildren(...(over ? [make("b", {}, state.ending), ` ${summary}`] : []));
    byId("efficiency").textContent = over || state.played_moves === 0 ? "" : summary;
    byId("verdict").dataset.verdict = verdict?.verdict ?? "";
    byId("verdict").replaceChildren(...(verdict ? paragraphsOf(verdict, undefined, follow) : []));
    byId("reply").textContent = last && last.side !== state.side ? `${nameOf(last.side)} plays ${numbered(last)}.` : "";
    byId("counter").textContent = position.counter;
    byId("take-back").ariaDisabled = String(state.played_moves === 0);
    byId("hints").replaceChildren();
    this.#labelHint(over);
    if (over) byId("outcome").scrollIntoView({ block: "nearest" });
  }

  /** Moves can be made only at the end of the game. @param {Move[]} moves @param {number} plies */
  #look(moves, plies) {
    const state = this.#state;
    if (!state || this.#isWaiting || plies < 0 || plies > moves.length) return;
    const isInGame = moves.slice(0, plies).every((move, index) => move.uci === state.moves[index]?.uci);
    const isNow = isInGame && plies === state.moves.length;
    this.#view = { moves, plies };
    this.#board.show(moves[plies - 1]?.fen ?? state.fen, moves[plies - 1]);
    this.#board.showSteps(plies, moves.length);
    this.#board.allow(isNow && !state.over ? state.position.legal : []);
    if (isNow) this.#board.light(this.target);
    byId("to-game").hidden = isNow;
    refill(byId("played"), lineOf(state.moves, (chosen) => this.#look(state.moves, chosen), isInGame ? plies : 0));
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
    if (state !== this.#state || this.#isWaiting || given === steps.length) return;
    this.#look(state.moves, state.moves.length);
    byId("hints").append(make("li", {}, steps[given]));
    if (given > 0) this.#board.light([uci.slice(0, 2)]);
    if (given === 2) this.#board.point(uci);
    byId("hints").lastElementChild?.scrollIntoView({ block: "nearest" });
    this.#labelHint(false);
  }
}
