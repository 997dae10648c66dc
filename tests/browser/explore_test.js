import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { endlore, flow } from "./support.js";

const saavedra = "8/8/1KP5/3r4/8/8/8/k7_w_-_-_0_1";
const beforePromotion = "8/2P5/8/8/3r4/8/2K5/k7_w_-_-_0_6";

flow("moves are grouped as probe values them, each with a reason", async (player) => {
  await player.visit("/");
  await player.page.locator("#examples").selectOption("Saavedra's study");
  await player.sees("#chart", "KPKR");
  await player.hasInAddress("fen", saavedra);
  const { moves } = JSON.parse(endlore("probe", saavedra, "--json"));
  for (const result of ["win", "draw", "loss"]) {
    const shown = await player.page.locator(`ul.${result} .choice b`).allInnerTexts();
    assert.deepEqual(shown, moves.filter((move) => move.result === result).map((move) => move.san));
  }
  for (const reason of await player.page.locator(".reason").allInnerTexts()) assert.match(reason, /\w+.*\.$/);
  await player.sees("#chart", /in phase \d of \d/);
  await player.page.getByLabel("Why Kb7?").click();
  await player.sees("#explanation", "Kb7 is incorrect");
  await player.page.locator("#explanation .ply").nth(1).click();
  await player.sees("#line", "1.Kb7");
  await player.sees("#to-move", "White to move");
});

flow("the board moves, steps, flips, mirrors and swaps", async (player) => {
  await player.visit(`/?fen=${saavedra}`);
  await player.move("c6", "c7");
  await player.sees("#to-move", "Black to move");
  await player.hasInAddress("fen", "8/2P5/1K6/3r4/8/8/8/k7_b_-_-_0_1");
  await player.press("Rd6");
  await player.seesMan("br", "d6");
  await player.page.getByLabel("Step back").click();
  await player.seesMan("br", "d5");
  await player.page.getByLabel("Step forward").click();
  await player.seesMan("br", "d6");
  await player.press("Mirror");
  await player.seesMan("br", "e6");
  await player.press("Swap colours");
  await player.seesMan("wr", "e3");
  await player.press("Flip");
  await player.page.waitForFunction(() => {
    const leftOf = (square) => document.querySelector(`#board rect[data-square=${square}]`).getBoundingClientRect().x;
    return leftOf("h1") < leftOf("a1");
  });
  await player.page.reload();
  await player.seesMan("wr", "e3");
});

flow("a pawn may become a rook", async (player) => {
  await player.visit(`/?fen=${beforePromotion}`);
  await player.move("c7", "c8");
  await player.page.locator(".promotion-dialog-button[data-piece=wr]").click({ force: true });
  await player.sees("#line", "6.c8=R");
  await player.sees("#value", "White wins");
});

flow("a position is set up, and a bad one is refused without loss", async (player) => {
  await player.visit("/");
  await player.sees("#board.ready");
  await player.press("Set up");
  await player.press("Clear");
  for (const [man, square] of [["White king", "e6"], ["White rook", "a1"]]) {
    await player.page.getByLabel(man, { exact: true }).click();
    await player.pick(square);
  }
  await player.press("Done");
  await player.sees("#alert", "king");
  await player.page.getByLabel("Black king", { exact: true }).click();
  await player.pick("e8");
  await player.press("Done");
  await player.sees("ul.win .choice", "Ra8#");
  await player.hasInAddress("fen", "4k3/8/4K3/8/8/8/8/R7_w_-_-_0_1");
});

flow("all of it works by keyboard", async (player) => {
  const { keyboard } = player.page;
  await player.visit("/");
  await player.sees("#board.ready");
  await player.tabTo("#fen");
  await keyboard.type("8/8/4k3/8/8/4K3/4P3/8 w\n");
  await player.seesMan("wk", "e3");
  await player.type("Ke9");
  await player.sees("#alert", "Ke9");
  await player.type("Ke4");
  await player.seesMan("wk", "e4");
  await keyboard.press("ArrowLeft");
  await player.seesMan("wk", "e3");
  await keyboard.press("ArrowRight");
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  await player.tabTo(".lights");
  assert.notDeepEqual(await player.litSquares(), []);
  await player.tabTo(".choice");
  assert.deepEqual(await player.litSquares(), []);
  await keyboard.press("Enter");
  await player.sees("[aria-busy=false] #to-move", "White to move");
  assert.ok(await player.page.evaluate(() => document.activeElement.matches(".choice")));
}, { on: ["desktop"] });

flow("pointing at a sentence lights its squares and arrows, and the rules can be shown", async (player) => {
  await player.visit(`/?fen=${saavedra}`);
  await player.page.locator(".lights").first().hover();
  const lit = await player.litSquares();
  const { squares } = JSON.parse(endlore("explain", saavedra, "--json"));
  assert.ok(lit.length > 0 && lit.every((square) => squares.includes(square)), `${lit} among ${squares}`);
  await player.page.locator(".lights", { hasText: "underpromotes" }).hover();
  await player.page.locator("#board .arrow-info").first().waitFor({ state: "attached" });
  await player.press("Show the book's reasoning");
  await player.sees("#explanation", "The rules of KPKR are wrong here");
}, { on: ["desktop"] });

flow("the page stays usable while a table is solved", async (player) => {
  await player.visit("/?fen=4k3/8/8/8/8/8/r3PP2/4K3_w");
  await player.sees("#progress", /solving/i);
  await player.move("e2", "e4");
  await player.sees("#line", "1.e4");
  await player.page.locator("#examples").selectOption("Mate with the rook");
  await player.sees("#value", "White wins");
  await player.page.locator("#progress").waitFor({ state: "hidden" });
}, { on: ["desktop"], prepare: (folder) => ["--tables", folder] });

flow("a link on another site solves nothing until the player agrees", async (player) => {
  await player.page.setContent(`<a href="${player.url}?fen=8/8/8/4k3/8/8/8/R3K3_w">Go</a>`);
  await player.press("Go");
  await player.sees("#consent");
  assert.deepEqual(readdirSync(player.folder), []);
  await player.press("Go on");
  await player.sees("#value", "White wins");
}, { on: ["desktop"], prepare: (folder) => ["--tables", folder] });

flow("markup in the address stays text", async (player) => {
  await player.visit(`/?fen=${encodeURIComponent("<img src=x>")}`);
  await player.sees("#moves", "<img");
  assert.equal(await player.page.locator("img").count(), 0);
}, { on: ["desktop"] });

flow("a promotion that is called off leaves the pawn to move", async (player) => {
  await player.visit(`/?fen=${beforePromotion}`);
  await player.move("c7", "c8");
  await player.sees(".promotion-dialog-button");
  await player.pick("h3");
  await player.seesMan("wp", "c7");
  await player.move("c2", "b3");
  await player.sees("#line", "6.Kb3");
});

flow("a pawn takes in passing", async (player) => {
  await player.visit("/?fen=8/8/8/8/1p6/7k/P7/K7_w");
  await player.move("a2", "a4");
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  await player.move("b4", "a3");
  await player.sees("#line", "bxa3");
  await player.page.locator("#board .pieces [data-piece=wp]").waitFor({ state: "detached" });
}, { on: ["desktop"] });

flow("a new list of moves starts at its top, and hurried keys make one move", async (player) => {
  await player.visit("/?fen=8/8/8/4k3/8/7r/8/1Q2K3_w");
  await player.sees("[aria-busy=false] #to-move", "White to move");
  await player.page.locator(".choice").last().click();
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  assert.equal(await player.page.locator("#moves").evaluate((list) => list.scrollTop), 0);

  await player.visit(`/?fen=${saavedra}`);
  await player.sees("[aria-busy=false] .choice");
  await player.tabTo(".choice");
  const release = await player.delay("moves");
  for (let presses = 0; presses < 6; ++presses) await player.page.keyboard.press("Enter");
  release();
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  assert.equal(await player.text("#line"), "1.c7");
}, { on: ["desktop"] });

flow("a pasted FEN takes the place of the one before", async (player) => {
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.visit("/");
  await player.sees("#board.ready");
  await player.page.locator("#fen").click();
  for (const [fen, square] of [["8/8/8/4k3/8/8/8/R3K3 w", "a1"], ["8/8/8/4k3/8/8/8/4K2R w", "h1"]]) {
    await player.page.evaluate((text) => navigator.clipboard.writeText(text), fen);
    await player.page.keyboard.press("End");
    await player.page.keyboard.press("Control+V");
    await player.seesMan("wr", square);
  }
}, { on: ["desktop"] });

flow("the address follows Set up, where a side keeps one king", async (player) => {
  await player.visit(`/?fen=${saavedra}`);
  await player.sees("#board.ready");
  await player.press("Set up");
  await player.page.getByLabel("White king", { exact: true }).click();
  await player.pick("h3");
  await player.hasInAddress("fen", "8/8/2P5/3r4/8/7K/8/k7_w_-_-_0_1");
  await player.page.reload();
  await player.seesMan("wk", "h3");
  await player.press("Done");
  await player.sees("#value", "Black wins");
}, { on: ["desktop"] });

flow("the line survives a reload, and Back goes to the position before", async (player) => {
  await player.visit(`/?fen=${saavedra}`);
  await player.type("c7");
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  await player.type("Rd6");
  await player.sees("#line", "Rd6+");
  await player.page.reload();
  await player.sees("#line [aria-current]", "Rd6+");
  await player.page.goBack();
  await player.seesMan("br", "d5");
  await player.sees("#line [aria-current]", "1.c7");
  await player.page.goBack();
  await player.seesMan("wp", "c6");
}, { on: ["desktop"] });

flow("after the server was out of reach, one press goes on", async (player) => {
  await player.visit(`/?fen=${saavedra}`);
  await player.sees("[aria-busy=false] .choice");
  await player.page.route("**/internal/**", (request) => request.abort());
  await player.move("c6", "c7");
  await player.sees("#alert", "does not answer");
  await player.page.unrouteAll();
  await player.press("Try again");
  await player.sees("[aria-busy=false] #to-move", "Black to move");
}, { on: ["desktop"] });

flow("a solve of five men without pawns shows its share", async (player) => {
  await player.visit("/?fen=3k4/4r3/3K4/3B4/8/8/8/5R2_w");
  await player.sees("#progress", /KRBKR.*: [1-9]\d?%/);
}, { on: ["desktop"], prepare: (folder) => ["--tables", folder] });

flow("a bad FEN in the address, or too many men, gets a way on", async (player) => {
  await player.visit("/?fen=8/8/8");
  await player.sees("#value", "holds no position");
  assert.ok(await player.page.locator("#board").isHidden());
  await player.press("Start from an example");
  await player.sees("#value", "White wins");
  await player.visit("/?fen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq");
  await player.sees("#moves", "That has 32 men, and the limit is 6");
  await player.press("Set up a position");
  await player.sees("#editor");
});

flow("the zone of a man is laid over the board, and follows him", async (player) => {
  await player.visit("/?fen=8/8/8/4k3/8/4K3/4P3/8_w");
  await player.page.getByLabel("Zone: Black king on e5").click();
  await player.sees("#zone-key", "White wins");
  assert.deepEqual(await player.litSquares(".marker-zone.draw"), ["e5"]);
  await player.type("Kd3");
  await player.sees("[aria-busy=false] #to-move", "Black to move");
  await player.sees("#zone-key", "White wins");
  assert.ok((await player.litSquares(".marker-zone.draw")).includes("c5"));
  await player.page.getByLabel("Zone: Black king on e5").click();
  assert.deepEqual(await player.litSquares(".marker-zone"), []);
});

flow("the what-if panel changes the turn, a man or a rule", async (player) => {
  await player.visit(`/?fen=${beforePromotion}`);
  await player.page.getByText("What if…").click();
  await player.sees("#suppositions .matters", "Without the white pawn on c7");
  await player.sees("#suppositions .matters", /queen.*draw/);
  await player.press("With Black to move");
  await player.sees("#to-move", "Black to move");
}, { on: ["desktop"] });
