import assert from "node:assert/strict";
import { endlore, flow } from "./support.js";

const chaptersOf = (material) => JSON.parse(endlore("course", material, "--json")).chapters;

flow("a lesson and its drill are done, remembered, exported and forgotten", async (player) => {
  const [{ moves, drills }] = chaptersOf("KRK");
  await player.visit("/course");
  await player.press("Rook against king");
  await player.sees("#course-progress", "done 0 of");
  await player.move(moves[0].uci.slice(0, 2), moves[0].uci.slice(2, 4));
  await player.sees("#note", moves[0].note);
  await player.sees("#score [aria-current]", moves[1].san);
  await player.hasInSight("#forward");
  for (let ply = 2; ply < moves.length; ++ply) await player.page.keyboard.press("ArrowRight");
  await player.sees("#course-progress", "done 1 of");

  await player.press("On to drill 1");
  const [{ solution, allowed }] = drills;
  for (let ply = 0; ply < solution.length; ply += 2) {
    await player.sees("#moves-left", `${allowed - ply / 2} moves left`);
    if (ply === 2) await player.page.reload();
    await player.type(solution[ply]);
  }
  await player.sees("#outcome.good");
  await player.hasInSight("#outcome");

  await player.visit("/course?material=KRK");
  await player.sees("#course-progress", "done 2 of");
  await player.hasInAddress("drill", "2");
  assert.equal((await player.download("Save as PGN")).text, endlore("course", "KRK", "--format", "pgn"));
  await player.answer("Reset progress", true);
  await player.sees("#course-progress", "done 0 of");
});

flow("the answer is hidden while a move is guessed", async (player) => {
  await player.visit("/course?material=KPK&chapter=3");
  await player.sees("#chapter-title", "The key squares");
  assert.deepEqual(await player.litSquares(), ["d4", "e4", "f4"]);
  await player.type("Kd3");
  await player.sees("#note", "Kd3 spoils the result");
  assert.doesNotMatch(await player.text("#step"), /Ke4/);
  await player.press("Show the whole line");
  await player.sees("#score", "Ke4");
}, { on: ["desktop"] });

flow("a drill ends once it cannot be passed, and comes back later on other squares", async (player) => {
  const [{ drills }] = chaptersOf("KRK");
  await player.visit("/course?material=KRK&chapter=1&drill=1");
  await player.type("Rh1");
  await player.sees("#reply");
  await player.type("Kc5");
  await player.sees("#outcome.bad", "too slowly");
  await player.hasInSight("#outcome");
  await player.sees("#course-progress", "done 0 of");
  await player.page.locator("#chapters li").nth(1).getByText("Drill 1.1 again").click();
  await player.sees("#board.ready");
  assert.equal(await player.page.locator("#board").getAttribute("aria-label"), `Board: ${drills[0].again[0]}`);
});

flow("a drill shows its target, and the hints lead there", async (player) => {
  await player.visit("/course?material=KPK&chapter=4&drill=1");
  await player.sees("#task", "to the sixth rank");
  assert.deepEqual(await player.litSquares(), [..."abcdefgh"].map((file) => `${file}6`));
  for (const left of [4, 3]) {
    await player.sees("#moves-left", `${left} moves left`);
    for (const step of ["Hint", "Which man", "Which move"]) await player.press(step);
    await player.sees("#hints", /Play \w+/);
    await player.type((await player.text("#hints")).match(/Play (\w+)/)[1]);
  }
  await player.sees("#outcome.good", "You have reached the target");
}, { on: ["desktop"] });

flow("a course works in a browser that keeps nothing", async (player) => {
  await player.page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } }),
  );
  await player.visit("/course");
  await player.press("Queen against king");
  await player.sees("#course-progress", "not remembered");
  await player.sees("#board.ready");
  for (let presses = 0; presses < 5; ++presses) await player.page.keyboard.press("ArrowRight");
  await player.sees("#chapters .done", "Lesson");
}, { on: ["desktop"] });

flow("an ending with no course says why", async (player) => {
  await player.visit("/course");
  await player.page.getByLabel("Another ending").fill("KNK");
  await player.page.keyboard.press("Enter");
  await player.sees("#alert", "KNK is always drawn");
}, { on: ["phone"] });
