// The board, and the ways to enter a move: by pointer, by touch and by typing.

import { Chessboard } from "/cm-chessboard/src/Chessboard.js";
import { Arrows } from "/cm-chessboard/src/extensions/arrows/Arrows.js";
import { Markers } from "/cm-chessboard/src/extensions/markers/Markers.js";
import { PromotionDialog } from "/cm-chessboard/src/extensions/promotion-dialog/PromotionDialog.js";
import { byId, fill, onSubmit } from "./dom.js";
import { ask, attempt, Refusal } from "./server.js";

const lastMove = { class: "marker-last", slice: "markerSquare" };
const litSquare = { class: "marker-lit", slice: "markerSquare" };
/** They differ in lightness and shape, so that no colour need be told from another. */
const zoneMarkers = {
  white: { class: "marker-zone white", slice: "markerSquare" },
  black: { class: "marker-zone black", slice: "markerSquare" },
  draw: { class: "marker-zone draw", slice: "markerDot" },
};

/** @param {string} uci @returns {[string, string]} */
function squaresOf(uci) {
  return [uci.slice(0, 2), uci.slice(2, 4)];
}

export class Board {
  /** @type {(move: Move) => unknown} */
  onMove = () => undefined;
  /** Takes the pointer's input in place of the rules. @type {((input: MoveInput) => boolean) | null} */
  freeInput = null;
  /** @type {Side} */
  bottom = "white";
  #fen = "";
  #shownAt = 0;
  /** @type {Move[]} */
  #legal = [];
  #turning = Promise.resolve();

  constructor() {
    fill("board-place", "board");
    this.surface = new Chessboard(byId("board"), {
      assetsUrl: "/cm-chessboard/assets/",
      style: { animationDuration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 160 },
      extensions: [{ class: Markers }, { class: Arrows }, { class: PromotionDialog }],
    });
    this.surface.enableMoveInput((input) => (this.freeInput ? this.freeInput(input) : this.#take(input)));
    byId("flip").onclick = () => this.turnTo(this.bottom === "white" ? "black" : "white");
    onSubmit("move-form", () => attempt(() => this.#takeTyped()));
  }

  /** White's first, and each king before his men. */
  get men() {
    const squares = [..."abcdefgh"].flatMap((file) => [..."12345678"].map((rank) => file + rank));
    const pieces = [..."wb"].flatMap((color) => [..."kqrbnp"].map((letter) => color + letter));
    return pieces.flatMap((piece) =>
      squares.filter((square) => this.surface.getPiece(square) === piece).map((square) => ({ piece, square })),
    );
  }

  /** Shows a position, in which no move can be entered until `allow`. @param {string} fen @param {Move} [last] */
  show(fen, last) {
    this.#fen = fen;
    this.#legal = [];
    // The menu of promotions has no public way to be closed.
    if (this.surface.isPromotionDialogShown()) this.surface.getExtension(PromotionDialog).setDisplayState("hidden");
    // Animations would queue up behind a held key.
    this.surface.setPosition(fen, performance.now() - this.#shownAt > 250);
    this.#shownAt = performance.now();
    this.surface.removeMarkers();
    this.surface.removeArrows();
    for (const square of last ? squaresOf(last.uci) : []) this.surface.addMarker(lastMove, square);
    byId("board").ariaLabel = `Board: ${fen}`;
    byId("board").classList.remove("ready");
  }

  /** @param {Move[]} legal */
  allow(legal) {
    this.#legal = legal;
    byId("board").classList.toggle("ready", legal.length > 0);
  }

  /** @param {Side} side */
  turnTo(side) {
    if (side === this.bottom) return;
    this.bottom = side;
    this.#turning = this.#turning.then(() => this.surface.setOrientation(side === "white" ? "w" : "b"));
  }

  /** @param {string[]} squares @param {string[]} [arrows] As in `e2e4`. */
  light(squares, arrows) {
    if (arrows) this.point(...arrows);
    this.surface.removeMarkers(litSquare);
    for (const square of squares) this.surface.addMarker(litSquare, square);
  }

  /** @param {ZonePart[]} parts */
  shade(parts) {
    for (const marker of Object.values(zoneMarkers)) this.surface.removeMarkers(marker);
    for (const { winner, squares } of parts) {
      for (const square of squares) this.surface.addMarker(zoneMarkers[winner ?? "draw"], square);
    }
  }

  /** @param {(string | undefined)[]} moves */
  point(...moves) {
    this.surface.removeArrows();
    for (const uci of moves) if (uci) this.surface.addArrow({ class: "arrow-info" }, ...squaresOf(uci));
  }

  /** Shows the two buttons, and gives them the arrow keys. @param {(step: number) => unknown} step */
  enableSteps(step) {
    const buttons = { ArrowLeft: byId("back"), ArrowRight: byId("forward") };
    buttons.ArrowLeft.onclick = () => attempt(() => step(-1));
    buttons.ArrowRight.onclick = () => attempt(() => step(1));
    buttons.ArrowLeft.hidden = buttons.ArrowRight.hidden = false;
    document.onkeydown = (event) => {
      const { key, target } = event;
      const isTyping = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.value);
      if (isTyping || this.freeInput || event.altKey || event.metaKey || event.defaultPrevented) return;
      if (key === "ArrowLeft" || key === "ArrowRight") buttons[key].click();
    };
  }

  /** A disabled button would lose the focus. @param {number} ply @param {number} plies */
  showSteps(ply, plies) {
    byId("back").ariaDisabled = String(ply === 0);
    byId("forward").ariaDisabled = String(ply === plies);
  }

  /** @param {MoveInput} input */
  #take({ type, squareFrom, squareTo }) {
    if (type === "movingOverSquare" || type === "moveInputFinished") return false;
    const moves = this.#legal.filter((move) => move.uci.startsWith(squareFrom + (squareTo ?? "")));
    this.surface.removeLegalMovesMarkers();
    if (type === "moveInputStarted") {
      const targets = new Set(moves.map((move) => squaresOf(move.uci)[1]));
      this.surface.addLegalMovesMarkers([...targets].map((to) => ({ to })));
    } else if (type === "validateMoveInput" && moves.length > 0) {
      // The surface moves the man once this has returned.
      queueMicrotask(() => this.#choose(moves));
    }
    return moves.length > 0;
  }

  /** @param {Move[]} moves One, or the four promotions. */
  async #choose(moves) {
    const [{ uci, side }] = moves;
    /** @type {{piece?: string} | undefined} */
    const choice =
      moves.length === 1
        ? undefined
        : await new Promise((answer) => this.surface.showPromotionDialog(squaresOf(uci)[1], side[0], answer));
    const move = moves.find((one) => one.uci.at(4) === choice?.piece?.at(1));
    if (move) await attempt(() => this.onMove(move));
    else await this.surface.setPosition(this.#fen, true);
  }

  async #takeTyped() {
    const input = byId("move", HTMLInputElement);
    if (input.value.trim() === "") return;
    if (this.#legal.length === 0) throw new Refusal("no move can be made now");
    input.select();
    const move = await ask("move", { fen: this.#fen, move: input.value.trim() });
    if (!this.#legal.some((one) => one.fen === move.fen)) return;
    input.value = "";
    await this.onMove(move);
  }
}
