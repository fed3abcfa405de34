// The verdict on an answer.

import { answerFields, sheet } from "./answer.js";
import { call } from "./api.js";
import { markCells } from "./board/overlay.js";
import { drawAnswer, preview } from "./board/picture.js";
import { emptyTheRest, unfinishedLayers } from "./board/tools.js";
import { banner, button, byId, element, list, onCtrlEnter, quiet, row } from "./dom.js";
import { errorView } from "./errors.js";
import { attachButton } from "./links.js";
import { isFoggy, on, puzzle } from "./puzzle.js";
import { faultList, report, uncheckedList } from "./report.js";

const VERDICTS = {
  valid: ["good", "Valid", "Every rule was checked and holds."],
  invalid: ["bad", "Invalid", "A rule is broken."],
  incomplete: ["doubt", "Incomplete", "Nothing is broken yet, but the answer is not finished."],
  unproven: ["doubt", "Unproven", "Nothing is broken, but not everything could be checked."],
};

async function codeView(fields, signal) {
  const recipe = byId("recipe").value.trim();
  if (!recipe) return null;
  return call("code", { ...puzzle.request, ...fields, recipe }, signal)
    .then(({ code }) => element("p", {}, "Solution code: ", element("strong", {}, code)), errorView);
}

function reportViews(result, code, actions) {
  markCells("broken", result.violations.map((violation) => violation.cells));
  return [
    banner(...VERDICTS[result.verdict]),
    code,
    row(actions),
    faultList("Broken", result.violations),
    list("Missing", result.missing),
    uncheckedList(result.unchecked),
    list("Notes", result.notes),
  ];
}

function finishButton() {
  const names = unfinishedLayers().map((layer) => layer.name);
  return names.length && button("Take the undecided as empty, and check", () => {
    emptyTheRest(names);
    checkAnswer();
  });
}

export async function checkAnswer() {
  const asked = puzzle;
  if (!sheet) await drawAnswer(); // the text is newer than the board
  if (puzzle !== asked) return undefined;
  const fields = answerFields();
  return report("Checking…", async (signal) => {
    if (!fields.solution) return quiet("There is no answer yet. Enter one on the board, or type it above.");
    const result = await call("verify", { ...puzzle.request, ...fields, fog: isFoggy() }, signal);
    const code = await codeView(fields, signal);
    const canAttach = ["valid", "unproven"].includes(result.verdict) && !result.matches_key;
    const { text } = canAttach ? await call("board", { ...puzzle.request, ...fields }, signal) : {};
    signal.throwIfAborted();
    return reportViews(result, code, [
      result.verdict === "incomplete" && finishButton(),
      canAttach && attachButton(fields.alphabet ? text : fields.solution),
    ]);
  });
}

function checkStored() {
  return report("Checking…", async (signal) => {
    const result = await call("verify", puzzle.request, signal);
    const code = await codeView({}, signal);
    await preview("the link’s own answer", { stored_solution: true }, signal);
    return reportViews(result, code, []);
  });
}

on("opened", () => (byId("stored").hidden = !puzzle.inspection.has_solution));
byId("solution-form").addEventListener("submit", (event) => {
  event.preventDefault();
  checkAnswer();
});
onCtrlEnter("solution", checkAnswer);
onCtrlEnter("board", checkAnswer);
byId("stored").addEventListener("click", checkStored);
