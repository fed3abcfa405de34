// What lies over the picture: the cursor, marked cells, and entries that the picture does not show.

import { button, byId } from "../dom.js";
import { on } from "../puzzle.js";
import { CELL, SIDES, cellsOf, isLines, keyOf, shifted } from "./cells.js";

const DOT_RADIUS = 4;
const BASELINE = 15.5; // below a cell's centre, as in the picture
const CURSOR_INSET = 3;
const MARK_WORDS = { broken: "break a rule", differs: "differ" };

const overlay = byId("overlay");

function shape(tag, attributes, text = "") {
  const node = document.createElementNS(overlay.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const groups = Object.fromEntries(["entries", "marks", "pointed", "cursor"].map((name) => [name, shape("g", {})]));
overlay.append(...Object.values(groups));

const centre = ([row, col]) => [(col - 0.5) * CELL, (row - 0.5) * CELL];

function square(cell, inset = 0) {
  const [x, y] = centre(cell);
  const side = CELL - 2 * inset;
  return `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
}

function border(cell, [down, across]) {
  const [x, y] = centre(shifted(cell, [down / 2, across / 2]));
  return down ? `M${x - CELL / 2} ${y}h${CELL}` : `M${x} ${y - CELL / 2}v${CELL}`;
}

// `areas` are lists of cell keys. Each gets a rim of its own.
function areaShapes(kind, areas) {
  const rims = areas.flatMap((area) => {
    const keys = new Set(area);
    return area.flatMap(cellsOf).flatMap((cell) =>
      SIDES.filter((side) => !keys.has(keyOf(shifted(cell, side)))).map((side) => border(cell, side)));
  });
  const cells = [...new Set(areas.flat())].flatMap(cellsOf);
  if (!cells.length) return [];
  return [
    shape("path", { class: kind, d: cells.map((cell) => square(cell)).join("") }),
    shape("path", { class: `${kind}-rim`, d: rims.join("") }),
  ];
}

export function markCells(kind, areas) {
  const keys = [...new Set(areas.flat())];
  groups.marks.replaceChildren(...areaShapes(kind, areas));
  byId("board-image").alt = keys.length ? `The board. These cells ${MARK_WORDS[kind]}: ${keys.join(", ")}` : "The board";
}

export function showCursor(cell) {
  groups.cursor.replaceChildren(...(cell ? [shape("path", { class: "cursor", d: square(cell, CURSOR_INSET) })] : []));
}

let pinned = null;

const pointAt = (areas) => groups.pointed.replaceChildren(...areaShapes("pointed", areas));

export function unpin() {
  pinned?.source.setAttribute("aria-pressed", false);
  pinned = null;
  pointAt([]);
}

// A button that shows some cells while the pointer or the focus is on it, and keeps them shown when pressed.
export function placeButton(areas, name) {
  if (!areas.flat().length) return null;
  const source = button("Show", () => {
    const wasPinned = pinned?.source === source;
    unpin();
    if (wasPinned) return;
    pinned = { source, areas };
    source.setAttribute("aria-pressed", true);
    pointAt(areas);
    byId("board").scrollIntoView({ block: "nearest" });
  }, { className: "place", ariaPressed: "false", ariaLabel: `Show on the board: ${name}` });
  source.onpointerenter = source.onfocus = () => pointAt(areas);
  source.onpointerleave = source.onblur = () => pointAt(pinned?.areas ?? []);
  return source;
}

let chosenLayer = null;
let lastEntries = [[], []];

export function showEmptyCellsOf(name) {
  chosenLayer = name;
  showEntries(...lastEntries);
}

function entryShape(layer, key, entry, isDrawn) {
  const [cell, other] = cellsOf(key);
  const [x, y] = centre(cell);
  if (isLines(layer)) {
    if (!entry || isDrawn) return null;
    const step = [other[0] - cell[0], other[1] - cell[1]];
    return shape("path", { class: "fresh-line", d: layer.type === "path" ? `M${x} ${y}L${centre(other)}` : border(cell, step) });
  }
  // The picture does not tell a cell that is known to be empty from an undecided one.
  if (layer.signs[Number(entry)] === ".") {
    const dot = { class: "empty", cx: x + CELL / 3, cy: y + CELL / 3, r: DOT_RADIUS };
    return layer.name === chosenLayer && shape("circle", dot);
  }
  if (isDrawn) return null;
  if (layer.type === "number" && !layer.signs) return shape("text", { class: "fresh-text", x, y: y + BASELINE }, entry);
  return shape("path", { class: "fresh-cell", d: square(cell) });
}

// `drawn` are the layers as the picture has them. Newer entries are sketched until it catches up.
export function showEntries(layers, drawn) {
  lastEntries = [layers, drawn];
  const shapes = layers.flatMap((layer) => {
    const inPicture = drawn.find(({ name }) => name === layer.name)?.entries ?? {};
    return Object.entries(layer.entries).map(([key, entry]) => entryShape(layer, key, entry, inPicture[key] === entry));
  });
  groups.entries.replaceChildren(...shapes.filter(Boolean));
}

// Where a pointer is, in cells: [down, across] from the grid's top left corner.
export function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());
  return [y / CELL, x / CELL];
}

on("leaving", unpin);
on("fog", unpin);
