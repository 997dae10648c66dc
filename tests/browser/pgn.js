// Reads PGN with chessops, as lichess does, and fails on anything that it would drop.

import assert from "node:assert/strict";
import { parseComment, parsePgn, startingPosition } from "chessops/pgn";
import { makeSanAndPlay, parseSan } from "chessops/san";

function playOut(node, position) {
  for (const child of node.children) {
    const after = position.clone();
    const move = parseSan(after, child.data.san);
    assert.ok(move, `${child.data.san} is legal`);
    assert.equal(makeSanAndPlay(after, move), child.data.san);
    playOut(child, after);
  }
}

/** The words and the drawing. */
export function commentOf(comments = []) {
  const { text, shapes } = parseComment(comments.join(" "));
  assert.doesNotMatch(text, /\[%/);
  return { text: text.replaceAll(/\s+/g, " ").trim(), shapes };
}

export function gamesIn(pgn) {
  return parsePgn(pgn).map(({ headers, comments, moves }) => {
    playOut(moves, startingPosition(headers).unwrap());
    return { headers, comments, moves: [...moves.mainline()], tree: moves };
  });
}
