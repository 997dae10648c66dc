// Explanations and lines of moves, tied to the board.

/** @import { Board } from "./board.js" */
import { make } from "./dom.js";

/** Calls back as the pointer or the focus comes and goes.
 * @param {HTMLElement} element @param {(isPointedAt: boolean) => void} action */
export function whilePointedAt(element, action) {
  element.onmouseenter = element.onfocus = () => action(true);
  element.onmouseleave = element.onblur = () => action(false);
}

/** @param {Explanation} explanation @param {Board | null} board Null if it shows another position. */
export function paragraphsOf(explanation, board) {
  /** @param {Sentence} sentence */
  const elementOf = ({ depth, text, squares }) => {
    const words = make("span", {}, text);
    if (board && squares.length > 0) {
      Object.assign(words, { className: "lights", tabIndex: 0 });
      whilePointedAt(words, (isOn) => board.light(isOn ? squares : []));
    }
    const element = make("p", {}, words);
    element.style.marginLeft = `${depth}em`;
    return element;
  };
  return explanation.paragraphs.map((one) => make("div", { className: "paragraph" }, ...one.map(elementOf)));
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

/** @param {Side} side */
export function nameOf(side) {
  return side === "white" ? "White" : "Black";
}
