// What was understood of the puzzle, what is open, and the next step.

import { placeButton } from "./board/overlay.js";
import { banner, button, byId, capital, element, fill, folded, list, quiet, reason, reveal, row } from "./dom.js";
import { errorView } from "./errors.js";
import { isFoggy, on, puzzle, readAs } from "./puzzle.js";
import { isOwn, openEditor } from "./ruleset-editor.js";

let suggested = null;

function choose(reading) {
  fill("reading-error");
  readAs(reading, (error) => {
    fill("reading-error", errorView(error));
    reveal("reading-error");
  }, () => reveal("understanding"));
}

function ruleItem(rule) {
  const times = rule.count > 1 ? ` ×${rule.count}` : "";
  const why = rule.suspended ?? rule.evidence.replace(`"${rule.sentence}"`, "so");
  return [element("strong", {}, `${rule.title}${times}: `), rule.sentence, placeButton(rule.cells, rule.title), reason(why)];
}

function openItem({ kind, text, why, cells = [] }) {
  const name = kind === "sentence" ? `“${text}”` : capital(text.replace(/\(x(\d+)\)/, "×$1"));
  return [name, placeButton([cells], name), reason(why)];
}

function ruleLists({ rules, unexplained, ruleset, notes = [] }) {
  if (isFoggy()) return quiet("The list of rules would give away clues. Lift the fog to see it.");
  const idle = (ruleset?.entries ?? []).filter((entry) => entry.idle);
  return [
    list("Not understood", unexplained.map(openItem)),
    list("Not enforced", rules.filter((rule) => "suspended" in rule).map(ruleItem)),
    list("Entries of the rule set that do nothing", idle.map((entry) => [entry.place, reason(entry.idle)])),
    list("Understood", rules.filter((rule) => !("suspended" in rule)).map(ruleItem)),
    list("Notes", notes),
  ];
}

function showNextSteps() {
  const { inspection: { understood, rules, rules_text }, reading } = puzzle;
  const ready = understood || reading.ruleset ? [] : suggested ?? [];
  const couldBeStandard = !understood && !rules_text && !reading.standard && rules.some((rule) => rule.suspended);
  fill("understanding",
    understood
      ? banner("good", "Fully understood", "Every rule can be checked.")
      : banner("doubt", "Not fully understood", "The links still carry its text and drawing, but no answer can be proven right until the open rules are stated."),
    row(
      ready.map((name) => button(`Use the rule set ${name}`, () => choose({ ruleset: name }), { className: "primary" })),
      couldBeStandard && button("Use the standard meanings", () => choose({ standard: true })),
      isOwn(reading) ? button("Edit my rule set", openEditor) : !understood && button("State the open rules", openEditor)));
}

function showRules() {
  const { inspection, reading } = puzzle;
  const text = inspection.rules_text;
  showNextSteps();
  fill("rule-lists", ruleLists(inspection), text && folded("The setter’s rules text", element("p", { className: "prose" }, text)));
  if (reading.standard) byId("reading").value = "*standard";
  else byId("reading").value = isOwn(reading) ? "*own" : reading.ruleset ?? "";
}

on("opened", (isNew) => {
  suggested = null;
  if (isNew) fill("reading-error");
  showRules();
});
on("fog", showRules);
on("drawn", (reply) => {
  if (suggested) return;
  suggested = reply.suggested_rulesets;
  if (suggested.length) showNextSteps();
});
byId("reading").addEventListener("change", ({ target: { value } }) => {
  if (value === "*own") {
    showRules(); // the choice changes once the rule set is applied
    openEditor();
  } else if (value === "*standard") {
    choose({ standard: true });
  } else {
    choose(value ? { ruleset: value } : {});
  }
});
