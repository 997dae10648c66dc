import assert from "node:assert/strict";
import { test } from "node:test";
import { examples } from "../../app/web/examples.js";
import { gamesIn } from "./pgn.js";
import { endlore, flow } from "./support.js";

const mateInTwo = "/practise?fen=7k/8/5K2/8/8/8/8/R7_w";

flow("a game has verdicts, hints in steps, a take-back, a score and its PGN", async (player) => {
  await player.visit(mateInTwo);
  await player.sees("#task", "2 moves to mate");
  await player.move("a1", "a7");
  await player.sees("#reply", "Black plays");
  assert.notEqual(await player.page.locator("#verdict").getAttribute("data-verdict"), "optimal");
  await player.press("Take back");
  await player.seesMan("wr", "a1");
  await player.press("Hint");
  await player.sees("#hints li");
  assert.doesNotMatch(await player.text("#hints"), /Kg6|Kf7/);
  await player.press("Which man");
  await player.sees("#hints", "Move the king on f6");
  assert.deepEqual(await player.litSquares(), ["f6"]);
  await player.press("Which move");
  await player.sees("#hints", /Play K(g6|f7)/);
  await player.move("f6", "g6");
  await player.sees("#verdict[data-verdict=optimal]", "Kg6");
  await player.page.reload();
  await player.move("a1", "a8");
  await player.sees("#outcome.good", "Black is mated. Path efficiency: 100%");
  const { name, text } = await player.download("Save PGN");
  const [{ headers, moves }] = gamesIn(text);
  assert.deepEqual(moves.map((move) => move.san), ["Kg6", "Kg8", "Ra8#"]);
  assert.equal(headers.get("Result"), "1-0");
  assert.match(headers.get("Date"), /^\d{4}\.\d\d\.\d\d$/);
  assert.match(name, /^endlore-KRK-\d{4}-\d\d-\d\d-\d{6}\.pgn$/);
});

flow("Black defends by keyboard, and a blunder gets its reason", async (player) => {
  await player.visit("/practise?fen=8/4k3/8/4PK2/8/8/8/8_b&side=black");
  await player.sees("#task", "drawn");
  await player.type("Kd8");
  await player.sees("#verdict", "Kd8 is incorrect");
  await player.tabTo("#take-back");
  await player.page.keyboard.press("Enter");
  await player.seesMan("bk", "e7");
  await player.type("kf7");
  await player.sees("#efficiency", "You held the draw for 1 move");
});

flow("the other side moves first if it is his turn", async (player) => {
  await player.visit(mateInTwo);
  await player.sees("#task");
  await player.press("Play the other side");
  await player.sees("#reply", "White plays 1.K");
}, { on: ["desktop"] });

flow("the heading follows the game", async (player) => {
  await player.visit("/practise?fen=8/8/4k3/8/8/4K3/4P3/8_w");
  await player.sees("#task", "The position is won");
  await player.type("Kd3");
  await player.sees("#task", /^You have White. It is now a draw.$/);
}, { on: ["desktop"] });

flow("the count of the fifty-move rule is shown, and hints and verdicts know the game's past", async (player) => {
  await player.visit("/practise?fen=8/8/8/8/4k3/8/6P1/R6K_w_-_-_96_90");
  await player.sees("#counter", "48 of 50 moves");
  await player.type("Kh2");
  await player.sees("#counter", "49 of 50 moves");
  await player.press("Hint");
  await player.sees("#hints", "You have 1 move left");
  await player.type("Kh1");
  await player.sees("#verdict[data-verdict=incorrect]", "fifty-move rule");
  await player.sees("#outcome", "draw by the fifty-move rule");
}, { on: ["desktop"] });

test("each example has the men and the result that its name promises", () => {
  const promises = [
    [/opposition|Promote/, "KPk", "win"], [/Mate with the rook/, "KRk", "win"], [/Stop the pawn/, "KPk", "draw"],
    [/Saavedra/, "KPkr", "win"], [/Réti/, "KPkp", "draw"], [/Bishop and knight/, "BKNk", "win"],
    [/Queen against rook/, "KQkr", "win"], [/Hold off the rook/, "KRbk", "draw"], [/Two bishops/, "BBKkn", "win"],
  ];
  for (const { name, fen, side } of examples) {
    const [, men, result] = promises.find(([words]) => words.test(name));
    assert.equal(fen.split(" ")[0].match(/[a-z]/gi).sort().join(""), men, name);
    assert.equal(JSON.parse(endlore("probe", fen, "--json")).result, result, name);
    assert.equal(side, result === "win" || name.includes("Réti") ? "white" : "black", name);
  }
});

flow("Take back undoes one move, whether or not the reply has come, and closes the promotion menu", async (player) => {
  await player.visit("/practise?fen=8/8/2P5/1K6/8/8/8/7k_w");
  await player.type("c7");
  await player.sees("#reply");
  const release = await player.delay("verdict");
  await player.move("b5", "b6");
  await player.seesMan("wk", "b6");
  await player.press("Take back");
  release();
  await player.seesMan("wk", "b5");
  await player.seesMan("wp", "c7");
  await player.move("c7", "c8");
  await player.sees(".promotion-dialog-button");
  await player.press("Take back");
  await player.seesMan("wp", "c6");
  assert.equal(await player.page.locator(".promotion-dialog-button").count(), 0);
}, { on: ["desktop"] });

flow("Restart asks first, and no button moves as the hints are given", async (player) => {
  await player.visit(mateInTwo);
  await player.type("Ra7");
  await player.sees("#reply");
  const placeOfTakeBack = () => player.page.locator("#take-back").evaluate((one) => [one.offsetLeft, one.offsetTop]);
  const place = await placeOfTakeBack();
  for (const [given, label] of ["Hint", "Which man", "Which move"].entries()) {
    await player.press(label);
    await player.sees(`#hints li:nth-child(${given + 1})`);
    assert.deepEqual(await placeOfTakeBack(), place);
  }
  await player.answer("Restart", false);
  await player.seesMan("wr", "a7");
  await player.answer("Restart", true);
  await player.seesMan("wr", "a1");
});

flow("the arrow keys go through the game, and a quoted line can be shown", async (player) => {
  await player.visit("/practise?fen=8/4k3/8/4PK2/8/8/8/8_b&side=black");
  await player.type("Kd8");
  await player.sees("#reply");
  for (let presses = 0; presses < 2; ++presses) await player.page.keyboard.press("ArrowLeft");
  await player.seesMan("bk", "e7");
  await player.page.keyboard.press("ArrowRight");
  await player.seesMan("bk", "d8");
  await player.page.locator("#verdict .ply", { hasText: "e8=Q" }).first().click();
  await player.seesMan("wq", "e8");
  await player.press("Back to the game");
  await player.sees("#board.ready");
  await player.seesMan("wp", "e5");
}, { on: ["desktop"] });

flow("a position that cannot be played says why, and offers others", async (player) => {
  await player.visit("/practise?fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w");
  await player.sees("#game", "That has 32 men");
  await player.page.locator("#examples").selectOption("Promote the pawn");
  await player.sees("#task", "The position is won");
}, { on: ["phone"] });

flow("the board stays in sight, and large text leaves the navigation whole", async (player) => {
  await player.visit("/?fen=8/8/1KP5/3r4/8/8/8/k7_w");
  await player.page.locator("#explanation .ply").last().tap();
  await player.sees("#line .ply");
  assert.ok((await player.page.evaluate(() => scrollY)) > 300);
  await player.hasInSight("#board");
  await player.visit(mateInTwo);
  await player.sees("#task");
  await player.page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  await player.hasInSight("nav a:last-child");
}, { on: ["phone"] });
