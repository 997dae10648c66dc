// The named positions, to browse.

import { addressOf, compact, keepPlace, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { byId, fill, make } from "./dom.js";
import { Lesson } from "./lesson.js";
import { endingOf } from "./prose.js";
import { ask, Refusal } from "./server.js";

/** @param {NamedPosition[]} entries */
function list(entries) {
  fill("view", "theories");
  for (const material of new Set(entries.map((entry) => entry.material))) {
    const rows = entries.filter((entry) => entry.material === material).map(({ name, title, claim }) =>
      make("li", {}, make("a", { href: addressOf("/theory", { name }) }, title, make("span", { className: "quiet" }, claim))),
    );
    byId("named").append(make("h2", {}, endingOf(material)), make("ul", { className: "menu" }, ...rows));
  }
  keepPlace();
}

/** @param {NamedPosition} entry */
function show(entry) {
  const { name, material, side, moves } = entry;
  const fen = compact(entry.fen);
  fill("view", "theory");
  byId("theory-title").textContent = `${entry.title}: ${entry.claim}`;
  byId("fine-print").append(...entry.fine_print.map((words) => make("p", {}, words)));
  byId("theory-play", HTMLAnchorElement).href = addressOf("/practise", { fen, side });
  byId("theory-explore", HTMLAnchorElement).href = addressOf("/", { fen });
  byId("theory-course", HTMLAnchorElement).href = addressOf("/course", { material });
  const onStep = (/** @type {number} */ plies) => remember({ name, ply: plies || undefined });
  const lesson = new Lesson("step", new Board(), entry, [entry.description, `The plan: ${entry.plan}`], onStep);
  lesson.reveal(moves.length);
  return lesson.goTo(Number(parameter("ply")));
}

export async function browse() {
  const name = parameter("name");
  const entries = await ask("theory", {});
  const entry = entries.find((one) => one.name === name);
  if (entry) return show(entry);
  list(entries);
  if (name) throw new Refusal(`no position is named ${name}`);
}
