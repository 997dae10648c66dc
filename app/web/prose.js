// Explanations and lines of moves, tied to the board.

/** @import { Board } from "./board.js" */
import { make } from "./dom.js";

/** Calls back as the pointer or the focus comes and goes.
 * @param {HTMLElement} element @param {(isPointedAt: boolean) => void} action */
export function whilePointedAt(element, action) {
  element.onmouseenter = element.onfocus = () => action(true);
  element.onmouseleave = element.onblur = () => action(false);
}

/** @typedef {(moves: Move[], plies: number) => unknown} Follow Goes some way into a line. */

/** Turns the lines that a sentence quotes into buttons.
 * @param {string} text @param {Explanation["lines"]} lines @param {Follow} follow @returns {(Node | string)[]} */
function withLines(text, lines, follow) {
  const [line] = lines.filter((one) => text.includes(one.text)).sort((one, other) => other.text.length - one.text.length);
  if (!line) return [text];
  const start = text.indexOf(line.text);
  return [
    ...withLines(text.slice(0, start), lines, follow),
    ...lineOf(line.moves, (plies) => follow(line.moves, plies)),
    ...withLines(text.slice(start + line.text.length), lines, follow),
  ];
}

/** Only words, unless the board shows the position explained.
 * @param {Explanation} explanation @param {Board} [board] @param {Follow} [follow] */
export function paragraphsOf(explanation, board, follow) {
  /** @param {Sentence} sentence */
  const elementOf = ({ text, squares, arrows }) => {
    // The squares in brackets are for the terminal.
    const plain = text.replaceAll(/ \[[a-h1-8 ]+\]/g, "");
    const words = make("span", {}, ...(follow ? withLines(plain, explanation.lines, follow) : [plain]));
    if (board && squares.length + arrows.length > 0) {
      Object.assign(words, { className: "lights", tabIndex: 0 });
      whilePointedAt(words, (isOn) => (isOn ? board.light(squares, arrows) : board.light([], [])));
    }
    return words;
  };
  return explanation.paragraphs.map((sentences) => {
    const paragraph = make("div", { className: "paragraph" });
    for (const sentence of sentences) {
      if (!sentence.runs_on) paragraph.appendChild(make("p", {})).style.marginLeft = `${sentence.depth}em`;
      paragraph.lastElementChild?.append(sentence.runs_on ? " " : "", elementOf(sentence));
    }
    return paragraph;
  });
}

/** @param {Move} move @param {boolean} [isFirst] */
export function numbered({ number, side, san }, isFirst = true) {
  if (side === "white") return `${number}.${san}`;
  return isFirst ? `${number}...${san}` : san;
}

/** A button for each move. @param {Move[]} moves @param {(plies: number) => unknown} go @param {number} [plies] */
export function lineOf(moves, go, plies = 0) {
  return moves.map((move, index) =>
    make(
      "button",
      { className: "ply", ariaCurrent: index + 1 === plies ? "step" : null, onclick: () => go(index + 1) },
      numbered(move, index === 0),
    ),
  );
}

/** As the server reads them. @param {Move[]} moves */
export function textOf(moves) {
  return moves.map((move) => move.uci).join(" ");
}

/** @param {Side} side */
export function nameOf(side) {
  return side === "white" ? "White" : "Black";
}

/** @type {Record<string, string>} */
const men = { K: "king", Q: "queen", R: "rook", B: "bishop", BB: "two bishops", N: "knight", P: "pawn", Pa7: "pawn on a7" };

/** As in "White king". @param {string} piece As in "wk". */
export function manOf([color, letter]) {
  return `${nameOf(color === "w" ? "white" : "black")} ${men[letter.toUpperCase()]}`;
}

/** As in "Two bishops against knight". @param {string} material */
export function endingOf(material) {
  const sides = material.split("K").slice(1);
  const words = sides.map((side) => (side.match(/BB|Pa7|./g) ?? []).map((man) => men[man]).join(" and ") || "king");
  return words.join(" against ").replace(/^./, (first) => first.toUpperCase());
}
