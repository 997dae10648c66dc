// A book, as a manual.

import { keepPlace, parameter } from "./address.js";
import { byId, fill, make } from "./dom.js";
import { endingOf } from "./prose.js";
import { ask } from "./server.js";

/** @type {Record<string, string>} */
const subjects = {
  advice: "how to win",
  defence: "how to hold the draw",
  phase: "the phases of the win",
  result: "who wins",
  stages: "the stages of the win",
};

/** @param {string} shipped As in KRK-advice. */
function labelOf(shipped) {
  const [material, target = "result"] = shipped.split("-");
  return `${endingOf(material)}: ${subjects[target]}`;
}

export async function read() {
  fill("view", "read");
  const { own, shipped } = await ask("books", {});
  const name = parameter("book") ?? own[0] ?? "KRK-advice";
  const labels = [...own.map((one) => [one, one]), ...shipped.map((one) => [one, labelOf(one)])];
  byId("books").append(...labels.map(([value, label]) => make("option", { value, selected: value === name }, label)));
  // The server has escaped all of the book's text.
  byId("book").innerHTML = (await ask("book", { name })).html;
  byId("credit").hidden = true;
  keepPlace();
}
