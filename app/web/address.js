// The page keeps its state in its address.

/** @param {string} name */
export function parameter(name) {
  return new URLSearchParams(location.search).get(name) || undefined;
}

/** @param {string} path @param {Query} query */
export function addressOf(path, query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return `${path}?${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}

/** With underscores, as lichess writes it. @param {string} fen */
export function compact(fen) {
  return fen.replaceAll(" ", "_");
}

/** @param {Query} query @param {boolean} [isNewStep] Back then returns to the address before. */
export function remember(query, isNewStep = false) {
  const address = addressOf(location.pathname, query);
  if (address === location.pathname + location.search) return;
  if (isNewStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/** Scrolls to where the reader was, or to the anchor. The browser cannot, since the text comes after the page. */
export function keepPlace() {
  if (history.state?.scrollY === undefined) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else scrollTo({ top: history.state.scrollY });
  const save = () => history.replaceState({ scrollY }, "");
  let timer = 0;
  addEventListener("click", save);
  // Browsers limit how often the history may be written.
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 100);
  });
}
