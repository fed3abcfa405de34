// What one drag does to a layer. A stroke is given each place in turn, and its first place decides what it does.

import { range } from "./cells.js";

export const ERASE = Symbol("erase");

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Starting on what the pen would put there rubs it out.
function paint(pen) {
  let isErasing = null;
  return ({ entries }, key) => {
    isErasing ??= pen === ERASE || entries[key] === pen;
    if (isErasing) delete entries[key];
    else entries[key] = pen;
  };
}

function freeName(entries) {
  const taken = new Set(Object.values(entries));
  return [...LETTERS, ...range(taken.size + 1, LETTERS.length + 1).map(String)].find((name) => !taken.has(name));
}

function growRegion() {
  let name = null;
  return ({ entries }, key) => {
    name ??= entries[key] ?? freeName(entries);
    entries[key] = name;
  };
}

export const newStroke = (layer, pen) => (layer.type === "regions" && pen !== ERASE ? growRegion() : paint(pen));

// A figure typed straight after another joins it, if the layer has such a number.
export function typeFigure(layer, key, figure, follows) {
  const joined = Number(`${layer.entries[key]}${figure}`);
  layer.entries[key] = follows && joined <= layer.largest ? joined : Number(figure);
}
