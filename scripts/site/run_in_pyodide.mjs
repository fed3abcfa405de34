// Runs a Python file in the Pyodide under ./package, with the current folder at /work.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("package/pyodide.mjs"));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.cwd());
try {
  pyodide.runPython(readFileSync(process.argv[2], "utf8"));
} catch (error) {
  console.error(error.message); // Node would print Pyodide's whole minified source line
  process.exitCode = 1;
}
