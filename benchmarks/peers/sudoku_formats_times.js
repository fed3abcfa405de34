// Times sudoku-formats from f-puzzles to Penpa+. The argument is the folder that holds node_modules.
const { readFileSync } = require("node:fs");
const { decodeSudoku, transformSudoku, SudokuDataFormat } = require(
  require.resolve("sudoku-formats", { paths: [process.argv[2]] }),
);

const FOLLOW_REDIRECTS = false; // or it would fetch each link that it cannot read

async function seconds(link) {
  const start = process.cpuUsage();
  const { format, constraints } = await decodeSudoku(link, FOLLOW_REDIRECTS);
  const { url } = transformSudoku({ constraints, fromFormat: format, toFormat: SudokuDataFormat.Penpa });
  const { user, system } = process.cpuUsage(start);
  return url ? (user + system) / 1e6 : null;
}

(async () => {
  const times = [];
  for (const [link] of JSON.parse(readFileSync(0, "utf8"))) times.push(await seconds(link).catch(() => null));
  console.log(JSON.stringify(times));
})();
