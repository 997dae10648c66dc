import assert from "node:assert/strict";
import { endlore, flow } from "./support.js";

flow("a lesson and its drill are done, remembered and exported", async (player) => {
  const [{ moves, drills }] = JSON.parse(endlore("course", "KRK", "--json")).chapters;
  await player.visit("/course");
  await player.press("Rook against king");
  await player.sees("#course-progress", "done 0 of");
  await player.move(moves[0].uci.slice(0, 2), moves[0].uci.slice(2, 4));
  await player.sees("#note", moves[0].note);
  await player.sees("#score [aria-current]", moves[1].san);
  for (let ply = 2; ply < moves.length; ++ply) await player.page.keyboard.press("ArrowRight");
  await player.sees("#course-progress", "done 1 of");

  await player.press("On to drill 1");
  await player.sees("#task", "You have White");
  await player.type(drills[0].solution[0]);
  await player.sees("#reply");
  await player.sees("#board.ready");
  for (const step of ["Hint", "Which man", "Which move"]) await player.press(step);
  await player.sees("#hints", /Play \S+#/);
  await player.type((await player.text("#hints")).match(/Play (\S+#)/)[1]);
  await player.sees("#outcome.good");

  await player.visit("/course?material=KRK");
  await player.sees("#course-progress", "done 2 of");
  assert.equal(player.query.drill, "2");
  assert.equal(await player.download("Save as PGN"), endlore("course", "KRK", "--format", "pgn"));
});

flow("a failed drill is not counted", async (player) => {
  const [{ drills }] = JSON.parse(endlore("course", "KPK", "--json")).chapters;
  const spoils = (drill) => JSON.parse(endlore("probe", drill.fen, "--json")).moves.find((one) => one.result !== "win");
  const number = drills.findIndex(spoils);
  await player.visit(`/course?material=KPK&chapter=1&drill=${number + 1}`);
  await player.type(spoils(drills[number]).uci);
  await player.sees("#outcome.bad");
  await player.sees("#course-progress", "done 0 of");
}, { on: ["desktop"] });

flow("an ending with no course says why", async (player) => {
  await player.visit("/course");
  await player.page.getByLabel("Another ending").fill("KNK");
  await player.page.keyboard.press("Enter");
  await player.sees("#alert", "KNK is always drawn");
}, { on: ["phone"] });
