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

/** @param {Query} query */
export function remember(query) {
  history.replaceState(null, "", addressOf(location.pathname, query));
}
