import assert from "node:assert/strict";
import { test } from "node:test";
import { makeSquare } from "chessops/util";
import { commentOf, gamesIn } from "./pgn.js";
import { endlore } from "./support.js";

function drawingOf(comments) {
  const { shapes } = commentOf(comments);
  return shapes.map(({ from, to }) => makeSquare(from) + (to === from ? "" : makeSquare(to))).sort();
}

/** A game must hold all that the JSON of its lesson does. */
function compare({ headers, comments, moves, tree }, model) {
  assert.equal(headers.get("FEN"), model.fen);
  assert.equal(headers.get("Orientation"), model.side);
  assert.deepEqual(drawingOf(comments), [...model.squares, ...model.arrows].sort());
  assert.deepEqual(moves.map((move) => move.san), model.moves.map((move) => move.san));
  let node = tree;
  for (const [ply, { note, squares, arrows, mistake, slow }] of model.moves.entries()) {
    assert.equal(commentOf(moves[ply].comments).text, note);
    assert.deepEqual(drawingOf(moves[ply].comments), [...squares, ...arrows].sort());
    assert.equal(node.children[1]?.data.san, (mistake ?? slow)?.moves[0].san);
    [node] = node.children;
  }
}

for (const material of ["KPK", "KBNK", "KRKP"]) {
  test(`the course on ${material} survives import`, () => {
    const { chapters, pgn } = JSON.parse(endlore("course", material, "--json"));
    const games = gamesIn(pgn);
    for (const chapter of chapters) {
      const lesson = games.shift();
      assert.ok(lesson.headers.get("ChapterName").endsWith(chapter.title));
      assert.ok(commentOf(lesson.comments).text.includes(chapter.introduction));
      assert.notDeepEqual(drawingOf(lesson.comments), [], chapter.title);
      compare(lesson, chapter);
      for (const drill of chapter.drills) {
        const { headers, comments, moves } = games.shift();
        assert.deepEqual([headers.get("FEN"), commentOf(comments).text], [drill.fen, drill.task]);
        assert.deepEqual(moves.map((move) => move.san), drill.solution);
      }
    }
    assert.deepEqual(games, []);
  });
}

test("the theory survives import", () => {
  const entries = endlore("theory", "--json").trim().split("\n").map((line) => JSON.parse(line));
  const games = gamesIn(endlore("theory", "--format", "pgn"));
  assert.equal(games.length, entries.length);
  for (const [index, entry] of entries.entries()) compare(games[index], entry);
});
