// Any position: its value, its moves and the reasons.

import { addressOf, compact, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { chartOf } from "./chart.js";
import { byId, fill, make, onSubmit, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { examples, offerExamples } from "./examples.js";
import { lineOf, nameOf, numbered, paragraphsOf, textOf, whilePointedAt } from "./prose.js";
import { ask, attempt, consentToSolve, Latest } from "./server.js";

const headings = { win: "Winning", draw: "Drawing", loss: "Losing" };

class Explorer {
  #board = new Board();
  #editor = new Editor(this.#board);
  #loading = new Latest();
  #showing = new Latest();
  #explaining = new Latest();
  #start = examples[0].fen;
  /** @type {Move[]} */
  #line = [];
  #plies = 0;

  constructor() {
    const field = byId("fen", HTMLInputElement);
    const loadTyped = () => attempt(() => this.load(field.value));
    onSubmit("fen-form", loadTyped);
    field.onfocus = () => field.select();
    field.oninput = (event) => event instanceof InputEvent && event.inputType === "insertFromPaste" && loadTyped();
    byId("done").onclick = loadTyped;
    byId("cancel").onclick = () => this.#goTo(this.#plies);
    byId("set-up").onclick = () => {
      this.#showing.next();
      this.#editor.open(this.#fen);
    };
    byId("mirror").onclick = () => this.#transform("mirrored");
    byId("swap").onclick = () => this.#transform("swapped");
    offerExamples(({ fen }) => attempt(() => this.load(fen)));
    this.#board.onMove = (move) => this.#play([move]);
    this.#board.enableSteps((step) => this.#goTo(Math.min(Math.max(this.#plies + step, 0), this.#line.length)));
  }

  get #fen() {
    return this.#line[this.#plies - 1]?.fen ?? this.#start;
  }

  /** The moves played count towards a repetition. */
  get #game() {
    return { fen: this.#start, moves: textOf(this.#line.slice(0, this.#plies)) || undefined };
  }

  /** A bad FEN leaves the position as it was. @param {string} fen */
  async load(fen) {
    const position = await ask("position", { fen }, this.#loading.next());
    this.#start = position.fen;
    this.#line = [];
    await this.#goTo(0, position.notes);
  }

  /** @param {"mirrored" | "swapped"} image */
  #transform(image) {
    return attempt(async () => this.load((await ask("position", { fen: this.#fen }))[image]));
  }

  /** @param {Move[]} moves @param {number} [plies] How many of them to show made. */
  #play(moves, plies = moves.length) {
    const follows = moves.every((move, index) => move.uci === this.#line[this.#plies + index]?.uci);
    if (!follows) this.#line = [...this.#line.slice(0, this.#plies), ...moves];
    return this.#goTo(this.#plies + plies);
  }

  /** @param {number} plies @param {string[]} [notes] What was mended in the FEN. */
  #goTo(plies, notes = []) {
    this.#plies = plies;
    this.#editor.close();
    this.#explaining.next();
    this.#board.show(this.#fen, this.#line[plies - 1]);
    this.#board.showSteps(plies, this.#line.length);
    remember({ fen: compact(this.#fen) });
    byId("fen", HTMLInputElement).value = this.#fen;
    byId("notes").textContent = notes.map((note) => `Note: ${note}.`).join(" ");
    refill(byId("line"), lineOf(this.#line, (chosen) => this.#goTo(chosen), plies));
    return attempt(() => this.#describe(this.#fen, this.#showing.next()));
  }

  /** @param {string} fen @param {AbortSignal} signal */
  async #describe(fen, signal) {
    byId("view").ariaBusy = "true";
    const game = this.#game;
    const position = await ask("position", { fen }, signal);
    this.#board.allow(position.legal);
    byId("to-move").textContent = `${nameOf(position.turn)} to move. ${position.counter}`;
    if (position.needs_solving || position.material === "") {
      this.#showNoFindings(position.needs_solving ? `${position.material || "An ending"} must first be solved` : "Beyond the tables");
      if (position.needs_solving) await consentToSolve();
    }
    const rating = await ask("moves", game, signal).catch((error) => {
      if (!signal.aborted) this.#showNoFindings("No value is known");
      throw error;
    });
    this.#showRating(position, rating);
    await this.#explain(null);
    if (signal.aborted) return;
    byId("view").ariaBusy = "false";
    await this.#showChart(position.material, rating, signal);
  }

  /** @param {string} heading */
  #showNoFindings(heading) {
    byId("value").textContent = heading;
    for (const id of ["play-links", "moves"]) refill(byId(id), []);
    byId("chart").hidden = byId("explanation-card").hidden = true;
    byId("view").ariaBusy = "false";
  }

  /** @param {Position} position @param {Rating} rating */
  #showRating({ fen, turn, material, legal }, { text, winner, counted, waived, moves }) {
    byId("value").textContent = text;
    /** @param {Side} side */
    const addressFor = (side) => addressOf("/practise", { fen: compact(fen), side });
    /** @type {Side[]} */
    const sides = legal.length > 0 && material !== "" ? ["white", "black"] : [];
    byId("play-links").replaceChildren(
      ...sides.map((side) => make("a", { className: "button", href: addressFor(side) }, `Play as ${nameOf(side)}`)),
    );
    byId("nav-practise", HTMLAnchorElement).href = addressFor(winner ?? turn);
    const groups = Object.entries(headings).flatMap(([result, heading]) => {
      const rows = moves.filter((move) => move.result === result).map((move) => this.#rowOf(move, counted));
      if (rows.length === 0) return [];
      const but = waived && result !== "draw" ? " but for the fifty-move rule" : "";
      const unit = result === "draw" ? [] : [make("span", { className: "quiet" }, ` with the moves ${counted}`)];
      const title = make("h2", { className: result }, `${heading}${but} (${rows.length})`, ...unit);
      return [title, make("ul", { className: result }, ...rows)];
    });
    refill(byId("moves"), groups);
  }

  /** @param {RatedMove} move @param {string} counted */
  #rowOf(move, counted) {
    const play = make(
      "button",
      { className: "choice", onclick: () => this.#play([move]) },
      make("b", {}, move.san),
      make("span", { className: "depth", title: `Moves ${counted}` }, `${move.depth || ""}`),
      make("span", { className: "reason" }, move.reason),
    );
    whilePointedAt(play, (isOn) => this.#board.point(isOn ? move.uci : undefined));
    const onclick = () =>
      attempt(async () => {
        await this.#explain(move);
        byId("explanation-card").scrollIntoView({ block: "nearest" });
      });
    return make("li", {}, play, make("button", { className: "why", ariaLabel: `Why ${move.san}?`, onclick }, "Why?"));
  }

  /** @param {Move | null} move Null for the position itself. @param {boolean} [withRules] */
  async #explain(move, withRules = false) {
    const query = { ...this.#game, move: move?.uci, rules: withRules ? "yes" : undefined };
    const explanation = await ask(move ? "verdict" : "explanation", query, this.#explaining.next());
    const paragraphs = paragraphsOf(explanation, this.#board, (moves, plies) => this.#play(moves, plies));
    const back = make("button", { onclick: () => attempt(() => this.#explain(null)) }, "Back to the position");
    const onclick = () => attempt(() => this.#explain(null, !withRules));
    const rules = make("button", { id: "rules", onclick }, `${withRules ? "Hide" : "Show"} the book's reasoning`);
    byId("explanation-card").hidden = false;
    byId("explanation-card").scrollTop = 0;
    byId("explanation-title").textContent = move ? `On ${numbered(move)}` : "Why";
    refill(byId("explanation"), [...paragraphs, move ? back : rules]);
  }

  /** @param {string} material @param {Rating} rating @param {AbortSignal} signal */
  async #showChart(material, { winner, depth }, signal) {
    const chart = byId("chart");
    chart.hidden = winner === null || depth === 0;
    if (winner === null || depth === 0) return;
    const showWait = () => chart.replaceChildren(make("p", { className: "quiet" }, "Finding the phases…"));
    const depths = await ask("depths", { material, winner }, signal, showWait);
    chart.replaceChildren(...chartOf(depths, material, winner, depth));
  }
}

export async function explore() {
  fill("view", "explore");
  const explorer = new Explorer();
  const fen = parameter("fen") ?? examples[0].fen;
  byId("fen", HTMLInputElement).value = fen;
  await explorer.load(fen);
}
