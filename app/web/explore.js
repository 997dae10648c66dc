// Any position: its value, its moves and the reasons.

import { addressOf, compact, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { chartOf } from "./chart.js";
import { byId, fill, make, onSubmit, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { examples, offerExamples } from "./examples.js";
import { lineOf, nameOf, numbered, paragraphsOf, textOf, whilePointedAt } from "./prose.js";
import { ask, attempt, consentToSolve, Latest, Refusal, sentenceOf } from "./server.js";
import { WhatIfPanel } from "./what_if.js";
import { ZonePanel } from "./zone.js";

const headings = { win: "Winning", draw: "Drawing", loss: "Losing" };
const boardOfFen = /([1-8kqrbnp]{1,8}\/){7}[1-8kqrbnp]{1,8}/i;

class Explorer {
  #board = new Board();
  #editor = new Editor(this.#board, (fen) => this.#followEditor(fen));
  #panels = [new ZonePanel(this.#board), new WhatIfPanel((fen) => attempt(() => this.#load(fen)))];
  #loading = new Latest();
  #showing = new Latest();
  #explaining = new Latest();
  #start = examples[0].fen;
  /** @type {Move[]} */
  #line = [];
  #plies = 0;

  constructor() {
    const field = byId("fen", HTMLInputElement);
    const loadTyped = () => attempt(() => this.#load(field.value));
    onSubmit("fen-form", loadTyped);
    field.onfocus = () => field.select();
    field.onpaste = (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!boardOfFen.test(text)) return;
      event.preventDefault();
      field.value = text.trim();
      loadTyped();
    };
    byId("done").onclick = loadTyped;
    byId("cancel").onclick = () => this.#goTo(this.#plies);
    byId("set-up").onclick = () => this.#setUp(this.#fen);
    byId("mirror").onclick = () => this.#transform("mirrored");
    byId("swap").onclick = () => this.#transform("swapped");
    offerExamples(({ fen }) => attempt(() => this.#load(fen)));
    this.#board.onMove = (move) => this.#play(this.#fen, [move]);
    this.#board.enableSteps((step) => this.#goTo(Math.min(Math.max(this.#plies + step, 0), this.#line.length)));
  }

  get #fen() {
    return this.#line[this.#plies - 1]?.fen ?? this.#start;
  }

  /** The moves played count towards a repetition. */
  get #game() {
    return { fen: this.#start, moves: textOf(this.#line.slice(0, this.#plies)) || undefined };
  }

  /** The position of the address, with its line if that still leads there. */
  async open() {
    const fen = (parameter("fen") ?? examples[0].fen).replaceAll("_", " ");
    const signal = this.#loading.next();
    byId("fen", HTMLInputElement).value = fen;
    if (parameter("setup") && fen.match(boardOfFen)?.index === 0) return this.#setUp(fen);
    try {
      const position = await ask("position", { fen }, signal);
      const query = { fen: parameter("from"), moves: parameter("moves") };
      const start = query.fen ? await ask("position", query, signal) : position;
      const plies = Number(parameter("ply") ?? 0);
      const leadsThere = (plies === 0 ? start : start.line[plies - 1])?.fen === position.fen;
      ({ fen: this.#start, line: this.#line } = leadsThere ? start : position);
      await this.#goTo(leadsThere ? plies : 0, position.notes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#showing.next();
      this.#editor.close();
      document.body.classList.add("refused");
      byId("to-move").textContent = "";
      this.#showNoFindings("The address holds no position", `${sentenceOf(error)}. Correct the FEN, or start afresh.`);
    }
  }

  /** A bad FEN leaves the position as it was. @param {string} fen */
  async #load(fen) {
    const position = await ask("position", { fen }, this.#loading.next());
    this.#start = position.fen;
    this.#line = [];
    await this.#goTo(0, position.notes, true);
  }

  /** @param {string} fen */
  #setUp(fen) {
    this.#showing.next();
    document.body.classList.remove("refused");
    this.#editor.open(fen);
    this.#followEditor(fen);
  }

  /** @param {string} fen */
  #followEditor(fen) {
    byId("fen", HTMLInputElement).value = fen;
    remember({ fen: compact(fen), setup: "yes" }, !parameter("setup"));
  }

  /** @param {"mirrored" | "swapped"} image */
  #transform(image) {
    return attempt(async () => this.#load((await ask("position", { fen: this.#fen }))[image]));
  }

  /** @param {string} from The buttons of a position outlast it for a moment, and must then do nothing.
   * @param {Move[]} moves @param {number} [plies] How many of them to show made. */
  async #play(from, moves, plies = moves.length) {
    if (from !== this.#fen) return;
    const follows = moves.every((move, index) => move.uci === this.#line[this.#plies + index]?.uci);
    if (!follows) this.#line = [...this.#line.slice(0, this.#plies), ...moves];
    await this.#goTo(this.#plies + plies, [], true);
  }

  /** @param {number} plies @param {string[]} [notes] What was mended in the FEN. @param {boolean} [isNewStep] */
  #goTo(plies, notes = [], isNewStep = false) {
    this.#plies = plies;
    this.#editor.close();
    this.#explaining.next();
    document.body.classList.remove("refused");
    this.#board.show(this.#fen, this.#line[plies - 1]);
    this.#board.showSteps(plies, this.#line.length);
    for (const panel of this.#panels) panel.follow(null);
    const line = this.#line.length > 0 && { from: compact(this.#start), moves: textOf(this.#line), ply: plies };
    remember({ fen: compact(this.#fen), ...line }, isNewStep && !parameter("setup"));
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
      signal.throwIfAborted();
      if (!(error instanceof Refusal)) throw error;
      const advice = `${sentenceOf(error)}. Set up a simpler position, or start afresh.`;
      this.#showNoFindings(position.material === "" ? "Too many men" : "No value is known", advice);
    });
    if (!rating) return;
    this.#showRating(position, rating);
    if (position.material !== "") for (const panel of this.#panels) panel.follow(fen);
    await this.#explain(null);
    if (signal.aborted) return;
    byId("view").ariaBusy = "false";
    await this.#showChart(position.material, rating, signal);
  }

  /** @param {string} heading @param {string} [advice] It comes with ways to go on. */
  #showNoFindings(heading, advice) {
    byId("value").textContent = heading;
    const waysOn = [
      make("button", { onclick: () => this.#setUp(this.#fen) }, "Set up a position"),
      make("a", { className: "button", href: "/" }, "Start from an example"),
    ];
    refill(byId("play-links"), []);
    refill(byId("moves"), advice ? [make("p", {}, advice), make("p", { className: "row" }, ...waysOn)] : []);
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
      const rows = moves.filter((move) => move.result === result).map((move) => this.#rowOf(fen, move, counted));
      if (rows.length === 0) return [];
      const but = waived && result !== "draw" ? " but for the fifty-move rule" : "";
      const unit = result === "draw" ? [] : [make("span", { className: "quiet" }, ` with the moves ${counted}`)];
      const title = make("h2", { className: result }, `${heading}${but} (${rows.length})`, ...unit);
      return [title, make("ul", { className: result }, ...rows)];
    });
    refill(byId("moves"), groups);
    byId("moves").scrollTop = 0;
  }

  /** @param {string} fen @param {RatedMove} move @param {string} counted */
  #rowOf(fen, move, counted) {
    const play = make(
      "button",
      { className: "choice", onclick: () => this.#play(fen, [move]) },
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
    const fen = this.#fen;
    const query = { ...this.#game, move: move?.uci, rules: withRules ? "yes" : undefined };
    const explanation = await ask(move ? "verdict" : "explanation", query, this.#explaining.next());
    const paragraphs = paragraphsOf(explanation, this.#board, (moves, plies) => this.#play(fen, moves, plies));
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
  window.onpopstate = () => attempt(() => explorer.open());
  await explorer.open();
}
