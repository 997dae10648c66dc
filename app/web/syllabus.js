// The steps of a course, and which of them the player has done or missed.

/** A chapter's line, or one of its drills. The key names its position, so it outlives a change of order.
 * @typedef {{chapter: Chapter, drill?: Drill, label: string, query: Query, key: string}} Step */

/** Null if the browser refuses to keep anything. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function canRemember() {
  return storage() !== null;
}

/** @param {string} material @returns {number} */
export function stepsDoneIn(material) {
  return Object.keys(storage() ?? {}).filter((key) => key.startsWith(`${material} `)).length;
}

export class Syllabus {
  #course;
  /** Without storage they last as long as the page. */
  #marks = new Set(Object.keys(storage() ?? {}));

  /** @param {Course} course */
  constructor(course) {
    this.#course = course;
  }

  /** A missed drill comes back after the next chapter, on other squares. @returns {Step[]} */
  get steps() {
    const { material, chapters } = this.#course;
    /** @type {Step[][]} */
    const byChapter = chapters.map(() => []);
    for (const [index, chapter] of chapters.entries()) {
      const query = { material, chapter: index + 1 };
      /** @type {Step[]} */
      const drills = chapter.drills.map((drill, number) => ({
        chapter,
        drill,
        label: `Drill ${number + 1}`,
        query: { ...query, drill: number + 1 },
        key: `${material} drill ${drill.fen}`,
      }));
      byChapter[index].unshift({ chapter, label: "Lesson", query, key: `${material} line ${chapter.fen}` }, ...drills);
      for (const [round, step] of drills.flatMap((drill) => [...this.#repeatsOf(drill).entries()])) {
        byChapter[Math.min(index + round + 1, chapters.length - 1)].push(step);
      }
    }
    return byChapter.flat();
  }

  /** @param {Step} step */
  isDone(step) {
    return this.#marks.has(step.key);
  }

  /** @param {Step} step @param {boolean} isPassed */
  record(step, isPassed) {
    const mark = isPassed ? step.key : `missed ${step.key}`;
    this.#marks.add(mark);
    storage()?.setItem(mark, "done");
  }

  reset() {
    const { material } = this.#course;
    for (const mark of this.#marks) {
      if (!mark.startsWith(`${material} `) && !mark.startsWith(`missed ${material} `)) continue;
      this.#marks.delete(mark);
      storage()?.removeItem(mark);
    }
  }

  /** One for each time in a row that it was missed. @param {Step} first */
  #repeatsOf(first) {
    const steps = [first];
    for (const fen of first.drill?.again ?? []) {
      if (!first.drill || !this.#marks.has(`missed ${steps[steps.length - 1].key}`)) break;
      const query = { ...first.query, again: steps.length };
      const label = `Drill ${first.query.chapter}.${first.query.drill} again`;
      steps.push({ ...first, drill: { ...first.drill, fen, squares: [] }, label, query, key: `${first.key} again ${fen}` });
    }
    return steps.slice(1);
  }
}
