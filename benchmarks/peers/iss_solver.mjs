// Runs Interactive Sudoku Solver from the checkout that the first argument names, and prints JSON.
// "puzzles" lists its own test puzzles. "solve" takes texts on standard input, and looks for two solutions of each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [checkout, job] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(checkout, path)));
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });

async function puzzles() {
  const { solveCollections } = await load("tests/e2e/e2e_puzzles.js");
  const { resolvePuzzleConfig } = await load("data/example_puzzles.js");
  const { SudokuParser } = await load("js/sudoku_parser.js");
  return solveCollections.flatMap(({ collection, puzzles }) =>
    puzzles.map(resolvePuzzleConfig).map(({ name, input, extraConstraints = "" }) => {
      const text = input.startsWith("/") ? readFileSync(join(checkout, input), "utf8") + extraConstraints : input;
      // A few are in other programs' notations, which the app's link would give as constraints.
      return { collection, name, text: text.includes("~") ? text : SudokuParser.parseText(text).toString() };
    }),
  );
}

async function solve() {
  const { SimpleSolver } = await load("js/sandbox/simple_solver.js");
  return JSON.parse(readFileSync(0, "utf8")).map((text) => {
    const start = process.cpuUsage();
    try {
      const found = [...new SimpleSolver().solutions(text, 2)];
      const { user, system } = process.cpuUsage(start);
      const digits = (solution) => [...solution].filter(({ cell }) => cell[0] === "R").map(({ value }) => value);
      return { seconds: (user + system) / 1e6, solutions: found.map(digits) };
    } catch (error) {
      return { error: String(error) };
    }
  });
}

console.log(JSON.stringify(await { puzzles, solve }[job]()));
