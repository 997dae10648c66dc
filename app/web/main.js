import { study } from "./course.js";
import { explore } from "./explore.js";
import { practise } from "./practise.js";
import { read } from "./read.js";
import { attempt } from "./server.js";
import { browse } from "./theory.js";

/** @type {Record<string, () => Promise<void>>} */
const views = { "/": explore, "/practise": practise, "/course": study, "/theory": browse, "/read": read };

for (const link of document.querySelectorAll("nav a")) {
  if (link.getAttribute("href") !== location.pathname) continue;
  link.ariaCurrent = "page";
  document.title = `${link.textContent} · endlore`;
}
await attempt(views[location.pathname]);
