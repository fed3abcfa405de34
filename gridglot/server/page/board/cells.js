// Cells are [row, column], from 1. Their keys are as in the API: R1C2, or R1C1-R1C2 for a pair.

export const CELL = 64; // pixels in the picture

export const keyOf = ([row, col]) => `R${row}C${col}`;

export const cellsOf = (key) => [...key.matchAll(/R(-?\d+)C(-?\d+)/g)].map(([, row, col]) => [Number(row), Number(col)]);

export function pairKey(one, other) {
  const inOrder = (one[0] - other[0] || one[1] - other[1]) < 0;
  return (inOrder ? [one, other] : [other, one]).map(keyOf).join("-");
}

export const shifted = ([row, col], [down, across]) => [row + down, col + across];

export const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]];

export const isInside = (grid, [row, col]) =>
  row >= 1 && row <= grid.rows && col >= 1 && col <= grid.cols && !grid.holes?.includes(keyOf([row, col]));

export const range = (count, first = 1) => Array.from({ length: count }, (_, index) => first + index);

export const allCells = (grid) =>
  range(grid.rows).flatMap((row) => range(grid.cols).map((col) => [row, col])).filter((cell) => isInside(grid, cell));

export const isLines = (layer) => layer.type === "path" || layer.type === "edges";

// Every place at which a layer can have an entry.
export function placesOf(layer, grid) {
  if (!isLines(layer)) return allCells(grid).map(keyOf);
  const isEdges = layer.type === "edges";
  return allCells(grid).flatMap((cell) => (isEdges ? SIDES : layer.steps)
    .map((step) => shifted(cell, step))
    .filter((other) => isEdges || isInside(grid, other))
    .map((other) => pairKey(cell, other)));
}

// Corners are [row, column] too, from 0. The edge between two corners is named by the cells beside it.
export function edgeKey(one, other) {
  const [row, col] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  return pairKey([row, col], one[0] === other[0] ? [row + 1, col] : [row, col + 1]);
}
