// Where things are kept: the puzzle and its rules in the address's fragment, and typed work in this browser.

const PREFIX = "gridglot:";
const MOST_PUZZLES = 100;

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  let reading = {};
  if (fields.has("standard")) reading = { standard: true };
  if (fields.get("ruleset")) reading = { ruleset: fields.get("ruleset") };
  return { input: fields.get("puzzle") ?? "", reading };
}

// Each puzzle is one step in the browser's history.
export function writeAddress(input, reading) {
  const address = `#${new URLSearchParams({ puzzle: input, ...reading })}`;
  if (readAddress().input === input) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
}

// A browser may refuse storage. The page then works, and forgets on reload.
export function loadWork(input) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + input)) ?? {};
  } catch {
    return {};
  }
}

// Gives whether it was kept.
export function saveWork(input, changes) {
  try {
    const isNew = localStorage.getItem(PREFIX + input) === null;
    if (isNew) forgetOldest();
    localStorage.setItem(PREFIX + input, JSON.stringify({ ...loadWork(input), ...changes, saved: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

function forgetOldest() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const saved = new Map(keys.map((key) => [key, loadWork(key.slice(PREFIX.length)).saved]));
  keys.sort((one, other) => saved.get(other) - saved.get(one));
  for (const key of keys.slice(MOST_PUZZLES - 1)) localStorage.removeItem(key);
}
