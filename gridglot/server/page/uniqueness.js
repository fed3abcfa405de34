// Whether the puzzle has exactly one solution, and what to do with it.

import { call, inBrowser } from "./api.js";
import { markCells } from "./board/overlay.js";
import { preview } from "./board/picture.js";
import { banner, button, byId, row } from "./dom.js";
import { errorView } from "./errors.js";
import { attachButton } from "./links.js";
import { isFoggy, puzzle } from "./puzzle.js";
import { faultList, report, uncheckedList } from "./report.js";
import { copy } from "./saving.js";

const STATUSES = {
  unique: ["good", "One solution", "It is on the board."],
  multiple: ["bad", "Several solutions", "One is on the board. Another has something else in the yellow cells, so a clue is needed there."],
  none: ["bad", "No solution", "The rules cannot all hold."],
  timeout: ["doubt", "Not settled", "Time ran out before the search ended."],
};
const PARTLY = "This speaks only of the rules that were understood, so it proves nothing about the whole puzzle.";

function headline({ outcome, answer }) {
  let [tone, word, meaning] = STATUSES[outcome.status];
  if (outcome.proven && outcome.status === "unique" && answer && answer.verdict !== "valid") {
    tone = "bad";
    word = `The link’s answer check is ${answer.verdict === "invalid" ? "wrong" : "not complete"}`;
    meaning = "The puzzle has one solution, which is on the board, and the link stores something else.";
  }
  if (outcome.status === "timeout") return banner(tone, word, meaning);
  if (isFoggy()) meaning = "Lift the fog and ask again to see more.";
  return outcome.proven ? banner(tone, word, meaning) : banner("doubt", `${word} so far`, `${meaning} ${PARTLY}`);
}

async function solutionActions({ status, solutions }, signal) {
  const show = (index) =>
    preview(status === "unique" ? "the solution" : ["one solution", "another solution"][index], { solution: solutions[index] }, signal);
  let shown = 0;
  let text = await show(shown);
  const copying = button("Copy the solution", () => copy(text, copying));
  return row(
    status === "unique" && attachButton(solutions[0]),
    solutions.length > 1 && button("Show the other one", async () => {
      shown = 1 - shown;
      text = await show(shown).catch(() => text);
    }),
    copying);
}

async function search(signal) {
  const checkup = await call("check", puzzle.request, signal);
  const { outcome, answer, clash } = checkup;
  if (isFoggy()) return headline(checkup);
  const actions = outcome.solutions.length && (await solutionActions(outcome, signal));
  if (clash.length) markCells("broken", clash.map((clue) => clue.cells));
  else markCells("differs", Object.values(outcome.differences));
  return [
    headline(checkup),
    actions,
    faultList("What the link’s own answer breaks", [...(answer?.violations ?? []), ...(answer?.key_faults ?? [])]),
    faultList("Clues that clash", clash.map(({ name, cells }) => ({ message: name, cells }))),
    uncheckedList(outcome.unchecked),
  ];
}

byId("solve").addEventListener("click", () =>
  report("Searching…", inBrowser ? () => errorView({ code: "no-solver" }) : search));
