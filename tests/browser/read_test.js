import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { endlore, flow } from "./support.js";

flow("a book links its concepts, and its diagrams can be played", async (player) => {
  await player.visit("/read?book=KPKR");
  await player.page.locator(".rule a").first().click();
  await player.sees("section:target figcaption", "near miss");
  const figure = player.page.locator("section:target figure").first();
  const fen = await figure.locator("svg").getAttribute("aria-label");
  await figure.getByText("Play", { exact: true }).click();
  await player.sees("#task", "You have");
  await player.hasInAddress("fen", fen.replaceAll(" ", "_"));
});

flow("a reload and Back both return to the place in the book", async (player) => {
  const isAt = (top) => player.page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 5, top);
  await player.visit("/read?book=KBNK-advice");
  const play = player.page.getByText("Play", { exact: true }).nth(4);
  await play.scrollIntoViewIfNeeded();
  const top = await player.page.evaluate(() => scrollY);
  assert.ok(top > 500);
  await player.page.waitForFunction(() => history.state?.scrollY === scrollY);
  await player.page.reload();
  await isAt(top);
  await play.click();
  await player.sees("#task");
  await player.page.goBack();
  await isAt(top);
}, { on: ["desktop"] });

flow("no Play link opens a finished game, and no section is empty", async (player) => {
  for (const book of ["KRK-advice", "KPK-defence", "KPK"]) {
    await player.visit(`/read?book=${book}`);
    await player.sees("#book section");
    const links = await player.page.locator("#book a[href*=practise]").evaluateAll((all) => all.map((one) => one.href));
    assert.ok(links.length > 0);
    for (const link of links) {
      const fen = new URL(link).searchParams.get("fen");
      assert.notDeepEqual(JSON.parse(endlore("probe", fen, "--json")).moves, [], fen);
    }
    const bare = await player.page.locator("#book section").evaluateAll((all) => all.filter((one) => one.childElementCount < 2));
    assert.equal(bare.length, 0, book);
  }
}, { on: ["desktop"] });

flow("the theory can be browsed, stepped through and played", async (player) => {
  await player.visit("/");
  await player.press("Theory");
  await player.sees("#named", "The Lucena position");
  await player.press("The wrong bishop");
  await player.sees("#idea", "Head for the corner");
  assert.deepEqual(await player.litSquares(), ["h8"]);
  await player.page.locator(".aside .ply").first().click();
  await player.seesMan("bk", "e5");
  await player.sees("#limits", "With the other bishop");
  await player.press("Play it");
  await player.sees("#task", "You have Black. The position is drawn");
  await player.visit("/theory?name=<b>");
  await player.sees("#alert", "No position is named <b>");
});

flow("a book in a file of its own lights squares, and needs no server", async (player) => {
  const file = join(player.folder, "book.html");
  writeFileSync(file, endlore("show", "KPK", "--format", "html"));
  await player.page.goto(pathToFileURL(file).href);
  const countLit = () =>
    player.page.locator(".figures [data-test]").evaluateAll((all) => all.filter((one) => getComputedStyle(one).opacity === "1").length);
  assert.equal(await countLit(), 0);
  // A board whose styles fail is black already.
  const board = player.page.locator(".figures svg").first();
  const coloured = await board.screenshot();
  await player.page.addStyleTag({ content: "#squares * { fill: black !important }" });
  assert.notDeepEqual(await board.screenshot(), coloured);
  await player.page.locator(".rule [data-test]").first().focus();
  assert.ok((await countLit()) > 0);
});

const markup = "<img src=x onerror=alert(1)>";

function bookWithMarkup(folder) {
  const [data, book] = [join(folder, "data.csv"), join(folder, "<i>.json")];
  writeFileSync(data, `<b>size,class\n${`${markup},<script>\nsmall,no\n`.repeat(5)}`);
  endlore("induce", data, "--out", book);
  return ["--book", book];
}

flow("the words of a book stay text", async (player) => {
  await player.visit("/read");
  await player.sees("#book", "<script>");
  await player.sees("#book", "<b>size");
  await player.sees("#books", "<i>.json");
  assert.equal(await player.page.locator("main :is(img, script, .rule b)").count(), 0);
}, { on: ["desktop"], prepare: bookWithMarkup });
