// Asks the server, and shows what it is busy with or why it refused.

import { addressOf } from "./address.js";
import { byId, make } from "./dom.js";

/** The server has read the request, and finds fault with it. */
export class Refusal extends Error {}

/** @param {{task: string, share: number}} pending */
function showProgress({ task, share }) {
  const bar = byId("progress-bar", HTMLProgressElement);
  byId("progress").hidden = false;
  byId("progress-text").textContent = share > 0 ? `${task}: ${Math.floor(100 * share)}%` : task;
  if (share > 0) bar.value = share;
  else bar.removeAttribute("value");
}

/** @param {string} address @param {AbortSignal} [signal] */
async function reach(address, signal) {
  try {
    return await fetch(address, { signal });
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error("the server does not answer. Is `endlore serve` still running?", { cause });
  }
}

/**
 * Waits for as long as the server is solving.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @param {(pending: {task: string, share: number}) => void} [onProgress]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, query, signal, onProgress = showProgress) {
  let hasWaited = false;
  try {
    for (;;) {
      const response = await reach(addressOf(`/internal/${route}`, query), signal);
      if (response.status === 400) throw new Refusal(await response.text());
      if (!response.ok) throw new Error((await response.text()) || "that is too long for the server");
      const answer = await response.json();
      signal?.throwIfAborted();
      if (response.status !== 202) return answer;
      hasWaited = true;
      onProgress(answer);
    }
  } finally {
    if (hasWaited) byId("progress").hidden = true;
  }
}

/** @param {Error} error */
export function sentenceOf(error) {
  return error.message.replace(/^./, (first) => first.toUpperCase());
}

/** Runs what the user asked for, and shows its failure. @param {() => unknown} action */
export async function attempt(action) {
  byId("alert").replaceChildren();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name === "AbortError") return;
    const retry = make("button", { className: "primary", onclick: () => attempt(action) }, "Try again");
    byId("alert").replaceChildren(sentenceOf(error), ...(error instanceof Refusal ? [] : [" ", retry]));
  }
}

/** A link on another site must not start a solve by itself. */
export async function consentToSolve() {
  if (!("foreignVisit" in document.body.dataset)) return;
  byId("consent").hidden = false;
  await new Promise((resolve) => byId("agree").addEventListener("click", resolve, { once: true }));
  byId("consent").hidden = true;
  delete document.body.dataset.foreignVisit;
}

/** Requests of which only the newest matters. */
export class Latest {
  #controller = new AbortController();

  /** Gives up the requests under way, and returns the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
