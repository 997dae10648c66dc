// Sets up a position with the pointer. The FEN field follows the board.

/** @import { Board } from "./board.js" */
import { byId, draw, make } from "./dom.js";

const roles = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

export class Editor {
  /** A piece, as "wk", or "move" or "remove". */
  #tool = "move";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    for (const [color, word, tool] of [["w", "White", "Move"], ["b", "Black", "Remove"]]) {
      for (const [letter, role] of Object.entries(roles)) {
        const picture = draw("svg", { viewBox: "0 0 40 40" }, draw("use", { href: `#${color}${letter}` }));
        this.#addTool(color + letter, `${word} ${role}`, picture);
      }
      this.#addTool(tool.toLowerCase(), tool, tool);
    }
    byId("board").addEventListener("pointerdown", ({ target }) => {
      if (board.freeInput && target instanceof SVGElement && target.dataset.square) this.#put(target.dataset.square);
    });
    byId("turn").onchange = () => this.#report();
    byId("clear").onclick = () => {
      board.surface.setPosition("8/8/8/8/8/8/8/8");
      this.#report();
    };
  }

  /** @param {string} fen */
  open(fen) {
    this.#board.show(fen);
    this.#board.freeInput = (input) => this.#drag(input);
    byId("turn", HTMLSelectElement).value = fen.split(" ")[1];
    this.#pick("move");
    this.#reveal(true);
    byId("turn").focus();
  }

  close() {
    this.#board.freeInput = null;
    this.#reveal(false);
  }

  /** @param {boolean} isOpen */
  #reveal(isOpen) {
    byId("editor").hidden = !isOpen;
    document.body.classList.toggle("editing", isOpen);
  }

  /** @param {string} tool @param {string} label @param {Node | string} face */
  #addTool(tool, label, face) {
    byId("palette").append(make("button", { value: tool, ariaLabel: label, onclick: () => this.#pick(tool) }, face));
  }

  /** @param {string} tool */
  #pick(tool) {
    this.#tool = tool;
    for (const button of byId("palette").querySelectorAll("button")) button.ariaPressed = `${button.value === tool}`;
  }

  /** @param {string} square */
  #put(square) {
    if (this.#tool === "move") return;
    const { surface } = this.#board;
    const removes = this.#tool === "remove" || surface.getPiece(square) === this.#tool;
    surface.setPiece(square, removes ? null : this.#tool);
    this.#report();
  }

  /** @param {MoveInput} input */
  #drag({ reason, squareFrom }) {
    if (reason === "movedOutOfBoard") this.#board.surface.setPiece(squareFrom, null);
    queueMicrotask(() => this.#report());
    return this.#tool === "move";
  }

  #report() {
    const turn = byId("turn", HTMLSelectElement).value;
    byId("fen", HTMLInputElement).value = `${this.#board.surface.getPosition()} ${turn} - - 0 1`;
  }
}
