// The choice of layer and pen under the board.

import { edit, sheet } from "../answer.js";
import { button, byId, capital, fill } from "../dom.js";
import { on, puzzle } from "../puzzle.js";
import { layerTitle } from "./answer-text.js";
import { isLines, placesOf, range } from "./cells.js";
import { showEmptyCellsOf } from "./overlay.js";
import { ERASE } from "./strokes.js";

const SIGN_NAMES = {
  circle: { B: "Black", W: "White" },
  mine: { "*": "Mine", 2: "Two mines" },
  sign: { P: "+", M: "−" },
  wall: { H: "Across", V: "Down", X: "Both" },
  ship: { O: "●", M: "■", L: "◖", U: "Top end", R: "◗", D: "Bottom end" },
};
const HINTS = {
  number: "Choose a cell, and type or press a number. The arrow keys move.",
  flag: "Tap or drag over cells; the others stay undecided. Keys: arrows, Space, and Shift with arrows.",
  regions: "Drag from a cell to grow its region or to start one. Keys: arrows, Space, and Shift with arrows.",
  path: "Drag from cell to cell, and again to rub out. Keys: Space at each end of a step, or Shift with arrows.",
  edges: "Drag along the grid lines or tap one, and again to rub out. Keys: Shift with an arrow draws that side.",
};

export let layer = null;
export let pen = null;
let layers = [];
let onNumber = null;

export const isTyped = () => layer.type === "number" && !layer.signs;

export const layerIn = ({ layers: all }, name = layer.name) => all.find((each) => each.name === name);

export function whenNumberPressed(listener) {
  onNumber = listener;
}

function signName(sign) {
  if (sign === ".") return "Empty";
  const own = SIGN_NAMES[layer.look]?.[sign];
  if (own || layer.type !== "flag") return own ?? sign;
  return layer.look === "shading" ? "Shaded" : capital(layer.look ?? "marked");
}

function pens() {
  if (isLines(layer)) return [["Line", true]];
  if (layer.type === "regions") return [["Region", true]];
  const values = layer.type === "flag" ? [true, false] : [...layer.numbers].sort((one, other) => !one - !other);
  return values.map((value) => [signName(layer.signs[Number(value)] ?? String(value)), value]);
}

const hasEmpty = (each) => each.keeps_undecided || each.signs.startsWith(".");

// The layers that are begun, and in which "nothing here" is an entry that some places still lack.
export const unfinishedLayers = () => (sheet?.layers ?? []).filter((each) => hasEmpty(each)
  && Object.keys(each.entries).length && placesOf(each, puzzle.inspection.grid).some((key) => !(key in each.entries)));

export function emptyTheRest(names) {
  edit((current) => {
    for (const each of names.map((name) => layerIn(current, name))) {
      for (const key of placesOf(each, puzzle.inspection.grid)) each.entries[key] ??= each.type === "number" ? 0 : false;
    }
  });
}

// Buttons of which one is pressed.
function choices(options, chosen, onChoice) {
  const buttons = options.map(([label, value]) => button(label, (event) => {
    for (const each of buttons) each.ariaPressed = String(each === event.currentTarget);
    onChoice(value);
  }, { ariaPressed: String(value === chosen) }));
  return buttons;
}

function numberKeys() {
  const areFigures = !layer.numbers.length; // too many for a key each
  const keys = (areFigures ? range(10, 0) : layer.numbers).map((number) =>
    button(String(number), () => onNumber(number, areFigures)));
  return [keys, button("Erase", () => onNumber(ERASE))];
}

function choose(name) {
  layer = layerIn({ layers }, name);
  showEmptyCellsOf(name);
  byId("board").classList.toggle("dragging", !isTyped());
  byId("board-hint").textContent = HINTS[layer.signs ? "flag" : layer.type];
  if (isTyped()) return fill("pens", numberKeys());
  const all = [...pens(), ["Erase", ERASE]];
  pen = all[0][1];
  return fill("pens",
    choices(all, pen, (value) => (pen = value)),
    hasEmpty(layer) && button("The rest is empty", () => emptyTheRest([layer.name])));
}

const outline = (all) => JSON.stringify(all.map((each) => ({ ...each, entries: null })));

on("opened", (isNew) => {
  if (!isNew) return;
  [layer, layers] = [null, []];
  fill("layers");
  fill("pens");
});
on("drawn", (reply) => {
  if (outline(reply.layers) === outline(layers)) return; // so that the buttons keep their focus
  layers = reply.layers;
  const { name } = (layer && layerIn(reply)) ?? layers[0];
  fill("layers", layers.length > 1 && choices(layers.map((each) => [layerTitle(each), each.name]), name, choose));
  choose(name);
});
