// Writing a rule set for the rules that are open.

import { Task, call } from "./api.js";
import { banner, bullets, byId, element, fill, onCtrlEnter, quiet, reveal } from "./dom.js";
import { errorView } from "./errors.js";
import { keepWork, on, puzzle, readAs, savedWork } from "./puzzle.js";
import { copy, save } from "./saving.js";

const EXAMPLES = {
  "The corners sum to 10.": '[[rules]]\nholds = "R1C1 + R1C4 + R4C1 + R4C4 == 10"',
  "Any three cells in a row on a blue line sum to a multiple of 5.":
    '[[marks]]\nmark = "line"\ncolor = "blue"\nholds = "all(sum(w) % 5 == 0 for w in windows(cells, 3))"',
  "A cage’s digits multiply to its clue.": '[[marks]]\nmark = "cage"\nholds = "product(cells) == clue"',
  "Green lines are whispers, with a gap of 3.": '[[marks]]\nmark = "line"\ncolor = "green"\nrule = "whisper"\ngap = 3',
  "Coloured cells mean nothing.": '[[marks]]\nmark = "shaded"\nrule = "decoration"',
};

const BLANK = 'holds = ""';

const box = byId("ruleset");
const templating = new Task();
let brief = "";

export const isOwn = (reading) => Boolean(reading.ruleset?.includes("="));

function showEditor(isShown) {
  byId("editor").hidden = !isShown;
  byId("puzzle").classList.toggle("editing", isShown);
}

function showResult(views) {
  fill("ruleset-result", views);
  reveal("ruleset-result");
}

// A text box does not scroll to a selection that a script makes, so a copy measures how far down it is.
function select(start, end) {
  const above = element("textarea", { rows: 1, value: box.value.slice(0, start) });
  box.after(above);
  const depth = above.scrollHeight;
  above.remove();
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  box.scrollTop = depth - box.clientHeight / 2;
}

export function openEditor() {
  showEditor(true);
  box.focus({ preventScroll: true });
  byId("editor").scrollIntoView();
  byId("copy-brief").disabled = true;
  const { input, offline } = puzzle.request;
  templating.run(async (signal) => {
    const template = await call("template", { input, offline }, signal);
    brief = template.brief;
    byId("copy-brief").disabled = false;
    if (box.value.trim()) return;
    box.value = template.ruleset;
    const blank = box.value.indexOf(BLANK);
    if (blank >= 0) select(blank + BLANK.length - 1, blank + BLANK.length - 1);
  }, (error) => showResult(errorView(error)));
}

// The line that a message names, by its number or by its entry, as [start, end] in the text.
function lineNamedIn(message) {
  const lines = box.value.split("\n");
  const [, table, entry] = message.match(/(\[\[\w+\]\]) entry (\d+)/) ?? [];
  const headings = [...lines.keys()].filter((index) => lines[index].trim().startsWith(table));
  const line = table ? headings[entry - 1] : message.match(/\bline (\d+)/)?.[1] - 1;
  if (!(line in lines)) return null;
  const start = lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, 0);
  return [start, start + lines[line].length];
}

// A formula's error has two more lines: part of the formula, and ^ signs under the fault.
function placeOf(message) {
  const [first, shown, marker] = message.split("\n");
  const line = lineNamedIn(first);
  const formula = marker && shown.trim().replaceAll("…", "");
  const found = formula ? box.value.indexOf(formula, line?.[0]) : -1;
  if (found < 0) return line;
  const offset = found - shown.indexOf(formula);
  return [offset + marker.indexOf("^"), offset + marker.length];
}

function showFault(error) {
  const place = placeOf(error.message);
  if (place) select(...place);
  showResult(errorView(error));
}

function apply() {
  if (!isOwn({ ruleset: box.value })) return showResult(quiet("It states nothing yet. The examples show how to start."));
  fill("ruleset-result", quiet("Applying…"));
  return readAs({ ruleset: box.value }, showFault, () => showResult(puzzle.inspection.understood
    ? banner("good", "Applied", "Every rule can now be checked.")
    : banner("doubt", "Applied", "Something is still open; it is listed below.")));
}

async function listBuiltInRules() {
  const rules = await call("rules");
  fill("built-in-rules", bullets(rules.map((rule) => [element("code", {}, rule.kind), element("small", {}, rule.sentence)])));
}

on("opened", (isNew) => {
  fill("ruleset-result");
  if (!isNew) return;
  templating.cancel();
  showEditor(false);
  box.value = savedWork().draft ?? (isOwn(puzzle.reading) ? puzzle.reading.ruleset : "");
});
box.addEventListener("input", () => {
  keepWork({ draft: box.value });
  fill("ruleset-result");
});
onCtrlEnter("ruleset", apply);
byId("apply").addEventListener("click", apply);
byId("copy-brief").addEventListener("click", () => copy(brief, byId("copy-brief")));
byId("save-ruleset").addEventListener("click", () => save(box.value, "toml"));
byId("close-editor").addEventListener("click", () => {
  showEditor(false);
  byId("reading").focus();
});
byId("built-in").addEventListener("toggle", () => listBuiltInRules().catch((error) => fill("built-in-rules", errorView(error))), { once: true });
fill("formula-examples", Object.entries(EXAMPLES).map(([rule, toml]) => [element("p", {}, rule), element("pre", {}, toml)]));
