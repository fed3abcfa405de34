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
    box.setSelectionRange(0, 0);
  }, (error) => showResult(errorView(error)));
}

// Where an error's message says that the fault is, as [start, end] in the text.
function placeOf(message) {
  const [first, shown, marker] = message.split("\n");
  const formula = marker && shown.trim().replaceAll("…", "");
  if (formula && box.value.includes(formula)) {
    const offset = box.value.indexOf(formula) - shown.indexOf(formula);
    return [offset + marker.indexOf("^"), offset + marker.length];
  }
  const lines = box.value.split("\n");
  const [, table, entry] = first.match(/(\[\[\w+\]\]) entry (\d+)/) ?? [];
  const headings = [...lines.keys()].filter((index) => lines[index].trim().startsWith(table));
  const line = table ? headings[entry - 1] : first.match(/\bline (\d+)/)?.[1] - 1;
  if (!(line in lines)) return null;
  const start = lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, 0);
  return [start, start + lines[line].length];
}

function showFault(error) {
  const place = placeOf(error.message);
  if (place) {
    box.blur(); // a field scrolls to its selection when it gains the focus
    box.setSelectionRange(...place);
    box.focus();
  }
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
