// Making elements. A puzzle's words only ever become text nodes.

const LONG_LIST = 8;
const LOWER_CASE_NAME = /^(f-puzzles|gridglot|puzz\.link|https?:)/;

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export const fill = (id, ...children) => byId(id).replaceChildren(...present(children));

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

export const row = (...children) => element("div", { className: "row wrap" }, children);

export const quiet = (text) => element("p", { className: "quiet" }, text);

export const folded = (summary, ...children) => element("details", {}, element("summary", {}, summary), children);

export const banner = (tone, word, meaning) =>
  element("p", { className: `verdict ${tone}` }, element("strong", {}, `${word}.`), ` ${meaning}`);

export const bullets = (items) => element("ul", {}, items.map((item) => element("li", {}, item)));

export function list(heading, items) {
  if (!items.length) return null;
  const shown = items.length > LONG_LIST + 2 ? LONG_LIST : items.length;
  const rest = items.slice(shown);
  return element("div", {},
    element("h3", {}, heading),
    bullets(items.slice(0, shown)),
    rest.length && folded(`${rest.length} more`, bullets(rest)));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => (LOWER_CASE_NAME.test(text) ? text : capital(text)) + (/[.?!^]["”]?$/.test(text) ? "" : ".");

export const reason = (text) => text && element("small", {}, sentence(text));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function announce(text) {
  byId("announcement").textContent = text;
}

export const reveal = (id) => byId(id).scrollIntoView({ block: "nearest" });

export function onCtrlEnter(id, action) {
  byId(id).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    action();
  });
}
