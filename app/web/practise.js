// A game from any position.

import { addressOf, compact, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { byId, fill, make } from "./dom.js";
import { examples, offerExamples } from "./examples.js";
import { Game } from "./game.js";
import { textOf } from "./prose.js";
import { Refusal, sentenceOf } from "./server.js";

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
  try {
    await new Game("game", new Board(), terms, follow).begin(parameter("moves") ?? "");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    document.body.classList.add("refused");
    byId("other-side").hidden = true;
    byId("to-explore", HTMLAnchorElement).href = addressOf("/", { fen: terms.fen });
    const advice = `${sentenceOf(error)}. Set up another position, or choose an example.`;
    byId("game").replaceChildren(make("h1", {}, "This cannot be played"), make("p", {}, advice));
  }
}
