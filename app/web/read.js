// A book, as a manual.

import { parameter } from "./address.js";
import { byId, fill, make } from "./dom.js";
import { ask } from "./server.js";

export async function read() {
  fill("view", "read");
  const { own, shipped } = await ask("books", {});
  const name = parameter("book") ?? own[0] ?? shipped.find((one) => one === "KPa7KR") ?? shipped[0];
  const options = [...own, ...shipped].map((one) => make("option", { value: one, selected: one === name }, one));
  byId("books").append(...options);
  // The server has escaped all of the book's text.
  byId("book").innerHTML = (await ask("book", { name })).html;
  byId("credit").hidden = true;
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
