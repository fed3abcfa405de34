// Entering an answer on the board, by pointer and by keyboard.

import { edit, sheet } from "../answer.js";
import { announce, byId, fill } from "../dom.js";
import { errorView } from "../errors.js";
import { on, puzzle } from "../puzzle.js";
import { allCells, cellsOf, edgeKey, isInside, isLines, keyOf, pairKey, range, shifted } from "./cells.js";
import { pointOf, showCursor } from "./overlay.js";
import { isPreviewing, isUnreadable } from "./picture.js";
import { ERASE, newStroke, typeFigure } from "./strokes.js";
import { isTyped, layer, layerIn, pen, whenNumberPressed } from "./tools.js";

// In cells. A drag must come this near a corner, or a centre if steps may be diagonal.
const REACH = 0.4;
// A fast drag is followed in steps of this length.
const SAMPLE = 0.2;
const ARROWS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

const board = byId("board");
let cursor = null;
let typedAt = null; // the cell of the last figure, which the next may join
let stepStart = null; // where Space began a step of a path
let keyStroke = null;
let drag = null;

const grid = () => puzzle.inspection.grid;
const cellAt = ([down, across]) => [Math.floor(down) + 1, Math.floor(across) + 1];
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const isStep = (from, to) => layer.steps.some((step) => keyOf(shifted(from, step)) === keyOf(to));

function canEdit() {
  if (!layer || isPreviewing()) return false;
  if (isUnreadable()) {
    fill("board-error", errorView(new Error("The text of your answer cannot be read; correct it, clear it or undo")));
  }
  return !isUnreadable();
}

// Gives a function that takes each place of one stroke.
function beginStroke(chosen = pen) {
  const [name, stroke] = [layer.name, newStroke(layer, chosen)];
  return (key) => {
    if (cellsOf(key).some((cell) => isInside(grid(), cell))) edit((current) => stroke(layerIn(current, name), key), stroke);
  };
}

function moveCursor(cell) {
  [cursor, typedAt] = [cell, null];
  showCursor(cell);
  if (!cell || !sheet || !layer) return;
  const key = keyOf(cell);
  const entry = layerIn(sheet)?.entries[key];
  announce([key, layer.signs[Number(entry)] ?? entry ?? sheet.givens[key]].join(" "));
}

// `value` is a number, a letter or ERASE.
function enter(value, isFigure = false) {
  if (!canEdit()) return;
  if (!cursor) moveCursor(allCells(grid())[0]);
  if (!isInside(grid(), cursor)) return;
  const [name, key] = [layer.name, keyOf(cursor)];
  const follows = typedAt === key;
  typedAt = isFigure ? key : null;
  edit((current) => {
    const target = layerIn(current, name);
    const isGiven = name === "digits" && key in current.givens;
    if (value === ERASE) delete target.entries[key];
    else if (!isGiven && isFigure) typeFigure(target, key, value, follows);
    else if (!isGiven) target.entries[key] = value;
  });
}

function followPath(point) {
  const cell = cellAt(point);
  const isStraight = layer.steps.every(([down, across]) => !down || !across);
  const isNear = !drag.last || isStraight || distance(point, shifted(cell, [-0.5, -0.5])) < REACH;
  if (!isInside(grid(), cell) || !isNear) return;
  if (drag.last && isStep(drag.last, cell)) drag.put(pairKey(drag.last, cell));
  if (!drag.last || isStraight || isStep(drag.last, cell)) drag.last = cell;
}

function followEdges(point) {
  const corner = point.map(Math.round);
  if (distance(point, corner) > REACH) return;
  if (drag.last && distance(drag.last, corner) === 1) drag.put(edgeKey(drag.last, corner));
  drag.last = corner;
}

function followCells(point) {
  const key = keyOf(cellAt(point));
  if (key !== drag.last) drag.put(key);
  drag.last = key;
}

const follow = (point) => ({ path: followPath, edges: followEdges }[layer.type] ?? followCells)(point);

function nearestEdge(point) {
  const cell = cellAt(point);
  const [down, across] = [point[0] - cell[0] + 0.5, point[1] - cell[1] + 0.5];
  const side = Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across) || 1];
  return pairKey(cell, shifted(cell, side));
}

board.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary || !canEdit()) return;
  const point = pointOf(event);
  moveCursor(isTyped() && isInside(grid(), cellAt(point)) ? cellAt(point) : null);
  if (isTyped()) return;
  board.setPointerCapture(event.pointerId);
  drag = { put: beginStroke(), start: point, point, last: null, hasMoved: false };
  follow(point);
});
board.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const [from, to] = [drag.point, pointOf(event)];
  const count = Math.ceil(distance(from, to) / SAMPLE);
  for (const index of range(count)) follow(from.map((start, axis) => start + ((to[axis] - start) * index) / count));
  drag.point = to;
  drag.hasMoved ||= distance(drag.start, to) > SAMPLE;
});
board.addEventListener("pointerup", () => {
  if (drag && !drag.hasMoved && layer.type === "edges") drag.put(nearestEdge(drag.start));
  drag = null;
});
board.addEventListener("pointercancel", () => (drag = null));

function onArrow(step, isDrawing) {
  const next = shifted(cursor, step);
  if (!isDrawing) keyStroke = null;
  if (isDrawing && layer.type === "edges") return beginStroke()(pairKey(cursor, next));
  if (!isInside({ ...grid(), holes: [] }, next)) return undefined;
  if (isDrawing && !keyStroke) {
    keyStroke = beginStroke();
    if (!isLines(layer)) keyStroke(keyOf(cursor));
  }
  const canStep = isStep(cursor, next) && [cursor, next].every((cell) => isInside(grid(), cell));
  if (isDrawing && !isLines(layer)) keyStroke(keyOf(next));
  else if (isDrawing && canStep) keyStroke(pairKey(cursor, next));
  return moveCursor(next);
}

function onSpace() {
  if (!isInside(grid(), cursor) || isTyped() || layer.type === "edges") return;
  if (layer.type !== "path") beginStroke()(keyOf(cursor));
  else if (stepStart && isStep(stepStart, cursor)) beginStroke()(pairKey(stepStart, cursor));
  stepStart = cursor;
}

function actionFor({ key, shiftKey }) {
  if (key in ARROWS) return () => onArrow(ARROWS[key], shiftKey && !isTyped());
  if (key === " ") return onSpace;
  if (key === "Backspace" || key === "Delete") return () => enter(ERASE);
  if (isTyped() && /^\d$/.test(key)) return () => enter(Number(key), true);
  if (layer.name === "digits" && sheet?.hasLetters && /^\p{L}$/u.test(key)) return () => enter(key.toUpperCase());
  return null;
}

board.addEventListener("keydown", (event) => {
  const action = layer && !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action || !canEdit()) return;
  event.preventDefault();
  if (!cursor) moveCursor(allCells(grid())[0]);
  action();
});
board.addEventListener("keyup", (event) => {
  if (event.key === "Shift") keyStroke = null;
});
board.addEventListener("focus", () => {
  if (!cursor && board.matches(":focus-visible")) moveCursor(allCells(grid())[0]);
});

whenNumberPressed(enter);
on("leaving", () => {
  [stepStart, keyStroke, drag] = [null, null, null];
  moveCursor(null);
});
