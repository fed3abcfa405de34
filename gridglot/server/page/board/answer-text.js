// The board's entries as a solution file. It is written here so that the text box never lags behind the board.

import { capital } from "../dom.js";
import { edgeKey, isInside, isLines, keyOf, pairKey, placesOf, range } from "./cells.js";

const STEPS_A_LINE = 6;

export const layerTitle = (layer) => capital(layer.name.replaceAll("_", " "));

function gridText(layer, entries, grid) {
  const undecided = layer.signs || layer.type === "regions" ? "?" : ".";
  const sign = (cell) => {
    const entry = entries[keyOf(cell)];
    if (!isInside(grid, cell)) return ".";
    return entry === undefined ? undecided : layer.signs[Number(entry)] ?? String(entry);
  };
  const rows = range(grid.rows).map((row) => range(grid.cols).map((col) => sign([row, col])));
  const width = Math.max(...rows.flat().map((text) => text.length));
  return rows.map((row) => row.map((text) => text.padStart(width)).join(" ")).join("\n");
}

function stepsText(steps) {
  const lines = range(Math.ceil(steps.length / STEPS_A_LINE), 0);
  return lines.map((line) => steps.slice(line * STEPS_A_LINE, (line + 1) * STEPS_A_LINE).join(" ")).join("\n") || "none";
}

function drawingText(layer, places, grid) {
  const isEdges = layer.type === "edges";
  const points = (count) => (isEdges ? range(count + 1, 0) : range(count));
  const sign = (one, other, stroke) => {
    const key = isEdges ? edgeKey(one, other) : pairKey(one, other);
    if (layer.entries[key]) return stroke;
    return places.has(key) && !(key in layer.entries) ? "?" : " ";
  };
  const cols = points(grid.cols);
  return points(grid.rows).flatMap((row) => [
    cols.map((col) => `+${sign([row, col], [row, col + 1], "-")}`).join("").trimEnd(),
    cols.map((col) => sign([row, col], [row + 1, col], "|")).join(" ").trimEnd(),
  ]).slice(0, -1).join("\n");
}

function layerText(layer, givens, grid) {
  const keys = Object.keys(layer.entries);
  if (layer.name === "digits") {
    const isBlank = keys.every((key) => layer.entries[key] === givens[key]);
    return isBlank ? "" : gridText(layer, { ...givens, ...layer.entries }, grid);
  }
  if (!isLines(layer)) return keys.length ? gridText(layer, layer.entries, grid) : "";
  const drawn = keys.filter((key) => layer.entries[key]);
  if (!layer.keeps_undecided) return drawn.length ? stepsText(drawn) : "";
  const places = new Set(placesOf(layer, grid));
  if (!drawn.every((key) => places.has(key))) return stepsText(drawn); // a drawing cannot show a wrong step
  return keys.length ? drawingText(layer, places, grid) : "";
}

export function answerText({ layers, givens }, grid) {
  const parts = layers.map((layer) => [layerTitle(layer), layerText(layer, givens, grid)]);
  return parts.filter(([, text]) => text).map(([title, text]) => `${title}:\n${text}`).join("\n\n");
}
