// The box that takes a puzzle, the examples, and the address. Each other part of the page has its own module.

import { call, formats, inBrowser } from "./api.js";
import { setText } from "./answer.js";
import "./board/entering.js";
import { checkAnswer } from "./checking.js";
import { announce, button, byId, element, fill, reveal } from "./dom.js";
import { errorView } from "./errors.js";
import "./links.js";
import { closePuzzle, on, openPuzzle, puzzle } from "./puzzle.js";
import "./rules.js";
import { readAddress, writeAddress } from "./storage.js";
import "./uniqueness.js";

const box = byId("input");
let examples = [];

function showError(error) {
  byId("reading-now").textContent = "";
  fill("puzzle-error", errorView(error));
  reveal("puzzle-error");
}

async function show(input, reading) {
  box.value = input;
  box.scrollTo(0, 0);
  document.title = "gridglot";
  byId("puzzle").hidden = true;
  byId("reading-now").textContent = input && "Reading the puzzle…";
  fill("puzzle-error");
  if (!input) return closePuzzle();
  return openPuzzle(input, reading, async (error) => {
    if (reading.ruleset) await show(input, {}); // a faulty rule set in the address need not hide the puzzle
    if (box.value === input) showError(error);
  });
}

// The rules that were chosen for one puzzle never carry over to another.
function submit(text) {
  const input = text.trim();
  const reading = input === puzzle?.input ? puzzle.reading : {};
  writeAddress(input, reading);
  return show(input, reading);
}

function followAddress() {
  const { input, reading } = readAddress();
  show(input, reading);
}

const currentExample = () => examples.find((example) => example.input === puzzle?.input);

function offerExampleAnswers() {
  byId("right").hidden = byId("wrong").hidden = !currentExample();
}

on("opened", (isNew) => {
  const { title, author, grid, has_solution } = puzzle.inspection;
  const facts = [`${grid.rows} × ${grid.cols}`, has_solution && "has an answer check", author && `by ${author}`];
  byId("title").textContent = byId("title").title = title || "Untitled";
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  document.title = title ? `${title} · gridglot` : "gridglot";
  byId("reading-now").textContent = "";
  byId("puzzle").hidden = false;
  offerExampleAnswers();
  if (isNew) announce(`${title || "The puzzle"} is shown.`);
});

byId("puzzle-form").addEventListener("submit", (event) => {
  event.preventDefault();
  submit(box.value);
});
box.addEventListener("focus", () => box.select());
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit(box.value);
});

// What is pasted or dropped replaces what the box held.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (!text.trim() || !(event.target === box || document.activeElement === document.body)) return;
  event.preventDefault();
  submit(text);
});
box.addEventListener("drop", async (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  submit(file ? await file.text() : event.dataTransfer.getData("text"));
});
// A phone's keyboard may insert the clipboard as if it were typed.
box.addEventListener("beforeinput", (event) => {
  if (event.isComposing || !/^https?:\/\/\S{12}/.test(event.data ?? "")) return;
  event.preventDefault();
  submit(event.data);
});

for (const which of ["right", "wrong"]) {
  byId(which).addEventListener("click", () => {
    setText(currentExample()[which]);
    checkAnswer();
  });
}

async function showExample(example) {
  scrollTo(0, 0);
  await submit(example.input);
  byId("title").focus();
}

async function fillLists() {
  const [featured, rulesets, known] = await Promise.all([call("examples"), call("rulesets"), formats]);
  const tools = known.filter((format) => format.is_link && format.is_read).map((format) => format.title);
  const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
  byId("readable").textContent = `It reads a link from ${either.format(tools)}, a puzzle’s JSON, or a grid of digits.`;
  fill("rulesets", rulesets.map((name) => element("option", { value: name }, name)));
  if (rulesets.includes(puzzle?.reading.ruleset)) byId("reading").value = puzzle.reading.ruleset;
  examples = featured;
  fill("examples", examples.map((example) =>
    button([element("span", {}, example.title), element("small", {}, example.ruleset.replaceAll("-", " "))],
      () => showExample(example))));
  offerExampleAnswers();
}

byId(inBrowser ? "in-browser" : "on-server").hidden = false;
addEventListener("popstate", followAddress);
followAddress();
fillLists().catch(showError);
