// The histogram of one side's wins by depth.

import { draw, make } from "./dom.js";
import { nameOf } from "./prose.js";

const width = 400;
const floor = 120;
const tallest = 98;

/** @param {Depths} depths @param {string} material @param {Side} winner @param {number} depth The position's. */
export function chartOf({ wins, phases }, material, winner, depth) {
  const deepest = Math.max(wins.length - 1, depth);
  const step = width / deepest;
  const most = Math.max(...wins);
  /** @param {number} moves */
  const leftOf = (moves) => (moves - 1) * step;
  const picture = draw("svg", { viewBox: `-6 0 ${width + 12} ${floor + 20}`, role: "img", "aria-label": "Wins by depth" });

  for (const [index, { from, to }] of phases.entries()) {
    const [x, span] = [leftOf(from), (to - from + 1) * step];
    picture.append(
      draw("rect", { class: index % 2 ? "phase" : "phase odd", x, width: span, height: floor }),
      draw("text", { x: x + span / 2, y: 14 }, `${span > 56 ? "phase " : ""}${index + 1}`),
    );
  }
  for (let moves = 1; moves <= deepest; ++moves) {
    const count = wins[moves] ?? 0;
    const height = (tallest * Math.cbrt(count)) / Math.cbrt(most);
    const bar = { x: leftOf(moves) + step * 0.1, y: floor - height, width: step * 0.8, height };
    const title = draw("title", {}, `Depth ${moves}: ${count.toLocaleString("en")}`);
    picture.append(draw("rect", { class: moves === depth ? "bar here" : "bar", ...bar }, title));
    const isClear = Math.abs(moves - depth) * step > 18 && (moves === 1 || moves === deepest || moves % 10 === 0);
    if (moves === depth || (isClear && (moves === deepest || (deepest - moves) * step > 18))) {
      const label = { class: moves === depth ? "here" : "", x: leftOf(moves + 0.5), y: floor + 15 };
      picture.append(draw("text", label, `${moves}`));
    }
  }

  const phase = phases.findIndex(({ from, to }) => from <= depth && depth <= to);
  const where = `This position lies at ${depth}${phase < 0 ? "" : `, in phase ${phase + 1} of ${phases.length}`}.`;
  return [
    make("h2", {}, `${nameOf(winner)}'s wins in ${material}, by moves to mate, capture or promotion`),
    picture,
    make("figcaption", { className: "quiet" }, `${where} A height is the cube root of a count.`),
  ];
}
