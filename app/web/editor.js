// Sets up a position with the pointer.

/** @import { Board } from "./board.js" */
import { byId, make, pictureOf } from "./dom.js";
import { manOf } from "./prose.js";

export class Editor {
  /** A piece, as "wk", or "move" or "remove". */
  #tool = "move";
  #board;
  #onChange;

  /** @param {Board} board @param {(fen: string) => void} onChange */
  constructor(board, onChange) {
    this.#board = board;
    this.#onChange = onChange;
    for (const [color, tool] of [["w", "Move"], ["b", "Remove"]]) {
      for (const letter of "kqrbnp") this.#addTool(color + letter, manOf(color + letter), pictureOf(color + letter));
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
    byId("turn", HTMLSelectElement).value = fen.split(" ")[1] === "b" ? "b" : "w";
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
    // A side has one king.
    for (const man of this.#board.men) if (man.piece === this.#tool && man.piece[1] === "k") surface.setPiece(man.square, null);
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
    this.#onChange(`${this.#board.surface.getPosition()} ${turn} - - 0 1`);
  }
}
