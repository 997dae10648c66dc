// Positions to start from.

import { byId, make } from "./dom.js";

export const examples = [
  { name: "The opposition", fen: "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1", side: "white" },
  { name: "Mate with the rook", fen: "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", side: "white" },
  { name: "Promote the pawn", fen: "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", side: "white" },
  { name: "Stop the pawn", fen: "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", side: "black" },
  { name: "Saavedra's study", fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1", side: "white" },
  { name: "Réti's study", fen: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", side: "white" },
  { name: "Bishop and knight", fen: "8/8/8/4k3/8/8/8/1N2KB2 w - - 0 1", side: "white" },
  { name: "Queen against rook", fen: "1k6/1r6/2K5/Q7/8/8/8/8 w - - 0 1", side: "white" },
  { name: "Hold off the rook", fen: "8/8/4k3/3b4/8/4K3/8/R7 w - - 0 1", side: "black" },
  { name: "Two bishops against knight", fen: "8/1n6/1k6/3K4/8/8/4B3/4B3 w - - 0 1", side: "white" },
];

/** @param {(example: {fen: string, side: string}) => unknown} choose */
export function offerExamples(choose) {
  const select = byId("examples", HTMLSelectElement);
  select.append(make("option", { hidden: true }, "Examples"), ...examples.map(({ name }) => make("option", {}, name)));
  select.onchange = () => choose(examples[select.selectedIndex - 1]);
}
