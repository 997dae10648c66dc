// A course: its chapters and their drills.

/** @import { Step } from "./syllabus.js" */
import { addressOf, parameter, remember } from "./address.js";
import { Board } from "./board.js";
import { byId, fill, make, savePgn } from "./dom.js";
import { Game } from "./game.js";
import { Lesson } from "./lesson.js";
import { endingOf, textOf } from "./prose.js";
import { ask, consentToSolve } from "./server.js";
import { canRemember, stepsDoneIn, Syllabus } from "./syllabus.js";

const endings = ["KQK", "KRK", "KPK", "KBBK", "KPKP", "KQKP", "KRKP", "KBNK", "KRPKR", "KRKB", "KQKR", "KBBKN"];
const forgetful = "This browser keeps nothing for the page, so your progress is not remembered.";

/** @param {Syllabus} syllabus @param {Step} current */
function showContents(syllabus, current) {
  const { steps } = syllabus;
  byId("chapters").replaceChildren();
  for (const step of steps) {
    const isDone = syllabus.isDone(step);
    const properties = { href: addressOf("/course", step.query), ariaCurrent: step.key === current.key ? "step" : null };
    const link = make("a", { className: isDone ? "button done" : "button", ...properties }, step.label, isDone ? " ✓" : "");
    if (!step.drill) byId("chapters").append(make("li", {}, step.chapter.title, make("div", { className: "row" })));
    byId("chapters").lastElementChild?.lastElementChild?.append(link);
  }
  const done = steps.filter((step) => syllabus.isDone(step)).length;
  byId("course-progress").textContent = canRemember() ? `You have done ${done} of ${steps.length} steps.` : forgetful;

  const next = steps.at(steps.findIndex((step) => step.key === current.key) + 1);
  const link = byId("next", HTMLAnchorElement);
  link.href = next ? addressOf("/course", next.query) : "/course";
  link.textContent = !next ? "Other courses" : next.drill ? `On to ${next.label.toLowerCase()}` : "Next chapter";
  link.classList.toggle("primary", syllabus.isDone(current));
}

function listCourses() {
  fill("view", "courses");
  byId("memory").textContent = canRemember() ? "This browser remembers what you have done." : forgetful;
  for (const material of endings) {
    const done = stepsDoneIn(material);
    const note = make("span", { className: "quiet" }, done > 0 ? `${material} · ${done} done` : material);
    byId("endings").append(make("li", {}, make("a", { href: addressOf("/course", { material }) }, endingOf(material), note)));
  }
}

/** @param {Step} step @param {(isPassed: boolean) => void} finish */
function take({ chapter, drill, query }, finish) {
  const [ply, moves] = [parameter("ply"), parameter("moves")];
  remember({ ...query, ply, moves });
  if (!drill) {
    /** @param {number} plies */
    const onStep = (plies) => {
      remember({ ...query, ply: plies || undefined });
      if (plies === chapter.moves.length) finish(true);
    };
    return new Lesson("step", new Board(), chapter, chapter.introduction.split(/ (?=The plan for )/), onStep).goTo(Number(ply));
  }
  /** @param {GameState} state */
  const onChange = (state) => {
    remember({ ...query, moves: textOf(state.moves) || undefined });
    if (state.over) finish(state.on_course);
  };
  const { fen, side, allowed, objective, squares } = drill;
  const terms = { fen, side, allowed, objective: objective ? JSON.stringify(objective) : undefined };
  const game = new Game("step", new Board(), terms, onChange);
  game.target = squares;
  return game.begin(moves ?? "");
}

export async function study() {
  const material = parameter("material");
  listCourses();
  if (!material) return;
  await consentToSolve();
  const course = await ask("course", { material: material.trim() });
  const syllabus = new Syllabus(course);
  const { steps } = syllabus;
  const isAskedFor = (/** @type {Step} */ { query }) =>
    ["chapter", "drill", "again"].every((name) => query[name]?.toString() === parameter(name));
  const asked = steps.find(isAskedFor);
  const current = asked ?? steps.find((step) => !syllabus.isDone(step)) ?? steps[0];
  if (!asked) remember(current.query);

  fill("view", "course");
  byId("course-title").textContent = course.title;
  byId("course-introduction").textContent = course.introduction;
  byId("chapter-title").textContent = current.chapter.title + (current.drill ? ` (${current.label.toLowerCase()})` : "");
  byId("save-course").onclick = () => savePgn(`${course.material}-course`, course.pgn);
  byId("reset").onclick = () => {
    if (!confirm(`Forget what you have done in ${course.material}?`)) return;
    syllabus.reset();
    location.assign(addressOf("/course", steps[0].query));
  };
  showContents(syllabus, current);
  await take(current, (isPassed) => {
    syllabus.record(current, isPassed);
    showContents(syllabus, current);
  });
}
