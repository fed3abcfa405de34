// A refusal in words for the page.

import { element, sentence } from "./dom.js";

// The library's advice for these is about its settings, which a visitor cannot change.
const BY_CODE = {
  "short-link": "This is a short link. Its puzzle is stored on another site, and this page does not use the network"
    + " to fetch it. Ask for the long link, which holds the whole puzzle: open the puzzle in the editor that it was"
    + " made in, and share it from there with link shortening off. A TinyURL shows its long link in the address"
    + " bar once you open it. A puzzle’s saved JSON works too.",
  "no-solver": "This needs the solver, which this page does not have. It runs only where gridglot is installed on a"
    + " computer, with its solver. You can still check an answer here, and make it the links’ answer check.",
};

export function errorText(error) {
  return BY_CODE[error.status === 403 ? "no-solver" : error.code] ?? sentence(error.message);
}

// The lines after the first point at a place in a formula.
export function errorView(error) {
  const [message, ...pointer] = errorText(error).split("\n");
  return [
    element("p", { className: "verdict error" }, message),
    pointer.length && element("pre", {}, pointer.join("\n")),
  ];
}
