// Builds elements. Every string goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} piece As in "wk". */
export function pictureOf(piece) {
  return draw("svg", { viewBox: "0 0 40 40" }, draw("use", { href: `#${piece}` }));
}

/** Fills an element from one of the templates in index.html. @param {string} id @param {string} template */
export function fill(id, template) {
  byId(id).replaceChildren(byId(`${template}-template`, HTMLTemplateElement).content.cloneNode(true));
}

/** Replaces children that may hold the focus, and keeps the keyboard's place among them.
 * @param {HTMLElement} parent @param {(Node | string)[]} children */
export function refill(parent, children) {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...children);
  if (!hadFocus) return;
  const heir = parent.querySelector("[aria-current]") ?? parent.querySelector("button");
  (heir instanceof HTMLElement ? heir : byId("move")).focus({ preventScroll: true });
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** @param {string} name @param {string} text */
export function savePgn(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  make("a", { href, download: `${name}.pgn` }).click();
  URL.revokeObjectURL(href);
}
