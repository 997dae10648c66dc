import assert from "node:assert/strict";
import { flow } from "./support.js";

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
  assert.match(await player.download("Save PGN"), /1\. ?Kg6 Kg8 2\. ?Ra8#[^]*1-0/);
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
