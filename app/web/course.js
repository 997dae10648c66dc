// A course: its chapters, their drills, and what the player has done.

import { addressOf, parameter } from "./address.js";
import { Board } from "./board.js";
import { byId, fill, make, savePgn } from "./dom.js";
import { Game } from "./game.js";
import { Lesson } from "./lesson.js";
import { endingOf } from "./prose.js";
import { ask, consentToSolve } from "./server.js";

const endings = ["KRK", "KPK", "KBNK", "KPKR", "KQKR", "KBBKN"];

/** A chapter's line, or one of its drills. The key names its position, so it outlives a change of order.
 * @typedef {{chapter: Chapter, drill?: Drill, label: string, query: Query, key: string}} Step */

/** @param {Course} course @returns {Step[]} */
function stepsOf({ material, chapters }) {
  return chapters.flatMap((chapter, index) => {
    const query = { material, chapter: index + 1 };
    return [
      { chapter, label: "Lesson", query, key: `${material} line ${chapter.fen}` },
      ...chapter.drills.map((drill, number) => ({
        chapter,
        drill,
        label: `Drill ${number + 1}`,
        query: { ...query, drill: number + 1 },
        key: `${material} drill ${drill.fen}`,
      })),
    ];
  });
}

/** @param {Step} step */
function isDone(step) {
  return localStorage.getItem(step.key) !== null;
}

/** @param {Course} course @param {Step[]} steps @param {Step} current */
function showContents(course, steps, current) {
  /** @param {Step} step */
  const linkTo = (step) => {
    const properties = { href: addressOf("/course", step.query), ariaCurrent: step === current ? "step" : null };
    const link = make("a", { className: "button", ...properties }, isDone(step) ? `${step.label} ✓` : step.label);
    link.classList.toggle("done", isDone(step));
    return link;
  };
  const items = course.chapters.map((chapter) => {
    const links = steps.filter((step) => step.chapter === chapter).map(linkTo);
    return make("li", {}, chapter.title, make("div", { className: "row" }, ...links));
  });
  byId("chapters").replaceChildren(...items);
  byId("course-progress").textContent = `You have done ${steps.filter(isDone).length} of ${steps.length} steps.`;
}

/** @param {Step} current @param {Step} [next] */
function showNext(current, next) {
  const link = byId("next", HTMLAnchorElement);
  link.href = next ? addressOf("/course", next.query) : "/course";
  link.textContent = !next ? "Other courses" : next.chapter === current.chapter ? `On to ${next.label.toLowerCase()}` : "Next chapter";
  link.classList.toggle("primary", isDone(current));
}

function listCourses() {
  fill("view", "courses");
  for (const material of endings) {
    const done = Object.keys(localStorage).filter((key) => key.startsWith(`${material} `)).length;
    const note = make("span", { className: "quiet" }, done > 0 ? `${material} · ${done} done` : material);
    byId("endings").append(make("li", {}, make("a", { href: addressOf("/course", { material }) }, endingOf(material), note)));
  }
}

export async function study() {
  const material = parameter("material");
  listCourses();
  if (!material) return;
  await consentToSolve();
  const made = await ask("course", { material: material.trim() });
  const steps = stepsOf(made);
  const isAskedFor = (/** @type {Step} */ { query }) =>
    `${query.chapter}` === parameter("chapter") && query.drill?.toString() === parameter("drill");
  const current = steps.find(isAskedFor) ?? steps.find((step) => !isDone(step)) ?? steps[0];
  history.replaceState(null, "", addressOf("/course", current.query));

  fill("view", "course");
  byId("course-title").textContent = made.title;
  byId("course-introduction").textContent = made.introduction;
  byId("chapter-title").textContent = current.chapter.title + (current.drill ? ` (${current.label.toLowerCase()})` : "");
  byId("save-course").onclick = () => savePgn(`${made.material}-course`, made.pgn);
  const showProgress = () => {
    showContents(made, steps, current);
    showNext(current, steps[steps.indexOf(current) + 1]);
  };
  const finish = () => {
    localStorage.setItem(current.key, "done");
    showProgress();
  };
  showProgress();
  if (!current.drill) return new Lesson("step", new Board(), current.chapter, finish).goTo(0);
  const { fen, side, aim, target, allowed } = current.drill;
  const onChange = (/** @type {GameState} */ state) => state.over && state.on_course && finish();
  const game = new Game("step", new Board(), { fen, side, target, allowed }, onChange);
  byId("aim").textContent = aim;
  return game.begin("");
}
