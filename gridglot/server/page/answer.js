// The user's answer. The text box holds it; an edit on the board rewrites the text. Every change can be undone.

import { answerText } from "./board/answer-text.js";
import { byId } from "./dom.js";
import { emit, keepWork, on, puzzle, savedWork } from "./puzzle.js";

const TYPING_PAUSE_MILLISECONDS = 1500;
const FEWEST_ROWS = 4;
const MOST_ROWS = 10;

const box = byId("solution");
let current = { text: "", alphabet: "" };
let past = [];
let future = [];
let lastGroup = null;
let typing = { at: 0 };

// What the board route made of the text: its layers and givens. Null until the text has been read.
export let sheet = null;
let waitingEdits = [];

export const answerFields = () => ({
  solution: current.text.trim() ? current.text : null,
  alphabet: current.alphabet.trim() || null,
});

function display() {
  if (box.value !== current.text) box.value = current.text;
  if (byId("alphabet").value !== current.alphabet) byId("alphabet").value = current.alphabet;
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
}

function changed() {
  display();
  keepWork(current);
  emit("answer");
}

// Changes of one group, such as the cells of one drag, are undone together.
function change(next, group) {
  if (!group || group !== lastGroup) past.push(current);
  [current, future, lastGroup] = [next, [], group];
  changed();
}

export function forgetSheet() {
  [sheet, waitingEdits] = [null, []];
}

export function setText(text, alphabet = "", group = null) {
  if (text === current.text && alphabet === current.alphabet) return;
  forgetSheet();
  change({ text, alphabet }, group);
}

export function takeSheet(reply) {
  sheet = structuredClone({ layers: reply.layers, givens: reply.givens, hasLetters: reply.has_letters });
  for (const [action, group] of waitingEdits.splice(0)) edit(action, group);
}

// `action` changes the entries of the sheet's layers.
export function edit(action, group = null) {
  if (!sheet) {
    waitingEdits.push([action, group]);
    return;
  }
  const before = answerText(sheet, puzzle.inspection.grid);
  action(sheet);
  const text = answerText(sheet, puzzle.inspection.grid);
  if (text !== before) change({ text, alphabet: "" }, group);
}

function travel(from, to) {
  if (!from.length) return;
  to.push(current);
  [current, lastGroup] = [from.pop(), null];
  forgetSheet();
  changed();
}

function onTyping(event) {
  if (event.inputType === "insertFromPaste" || event.timeStamp - typing.at > TYPING_PAUSE_MILLISECONDS) typing = {};
  typing.at = event.timeStamp;
  setText(box.value, byId("alphabet").value, typing);
}

function onShortcut(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.id === "recipe") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) travel(future, past);
  else travel(past, future);
}

on("opened", (isNew) => {
  forgetSheet();
  if (!isNew) return;
  const { text = "", alphabet = "", recipe = "" } = savedWork();
  [current, past, future, lastGroup] = [{ text, alphabet }, [], [], null];
  byId("recipe").value = recipe;
  box.rows = Math.max(FEWEST_ROWS, Math.min(puzzle.inspection.grid.rows + 1, MOST_ROWS));
  display();
});
box.addEventListener("input", onTyping);
byId("alphabet").addEventListener("input", onTyping);
byId("recipe").addEventListener("input", () => keepWork({ recipe: byId("recipe").value }));
byId("undo").addEventListener("click", () => travel(past, future));
byId("redo").addEventListener("click", () => travel(future, past));
byId("clear").addEventListener("click", () => setText(""));
byId("picture").addEventListener("keydown", onShortcut);
byId("check").addEventListener("keydown", onShortcut);
