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
  assert.equal(player.query.fen, fen.replaceAll(" ", "_"));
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
