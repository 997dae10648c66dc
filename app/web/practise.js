// A game from any position.

import { addressOf, compact, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { byId, fill } from "./dom.js";
import { examples, offerExamples } from "./examples.js";
import { Game } from "./game.js";
import { textOf } from "./prose.js";

/** @param {GameState} state */
function follow({ fen, side, moves, position }) {
  remember({ fen: compact(fen), side, moves: textOf(moves) || undefined });
  const other = side === "white" ? "black" : "white";
  byId("other-side", HTMLAnchorElement).href = addressOf("/practise", { fen: compact(fen), side: other });
  byId("to-explore", HTMLAnchorElement).href = addressOf("/", { fen: compact(position.fen) });
}

export async function practise() {
  fill("view", "practise");
  offerExamples(({ fen, side }) => location.assign(addressOf("/practise", { fen: compact(fen), side })));
  const terms = { fen: parameter("fen") ?? examples[1].fen, side: parameter("side") };
  await new Game("game", new Board(), terms, follow).begin(parameter("moves") ?? "");
}
