// The puzzle in every format, each with what it loses.

import { Task, call, formats } from "./api.js";
import { announce, bullets, button, byId, capital, counted, element, fill, folded, quiet, reveal, row, sentence } from "./dom.js";
import { errorText, errorView } from "./errors.js";
import { isFoggy, keepWork, on, puzzle, savedWork } from "./puzzle.js";
import { copy, save } from "./saving.js";

const SERIOUS_IN_VIEW = 2;
const OWN_EXTENSIONS = ["json", "sdk"];

const tasks = { links: new Task(), files: new Task() };
let attached = null; // the text of an answer that replaces the link's own answer check

const lossText = (loss) => sentence(loss.place ? `${loss.message} (${loss.place})` : loss.message);

function seriousView(losses) {
  if (!losses.length) return null;
  // A loss may name a clue that the fog hides.
  const inView = losses.filter((loss) => !isFoggy() || loss.code === "fog").slice(0, SERIOUS_IN_VIEW);
  const rest = losses.filter((loss) => !inView.includes(loss));
  return element("div", { className: "verdict bad" },
    element("strong", {}, "It may not play the same."),
    inView.length && bullets(inView.map(lossText)),
    rest.length && folded(spoilerWarned(counted(rest.length, "serious change")), bullets(rest.map(lossText))));
}

const spoilerWarned = (summary) => (isFoggy() ? `${summary} (may give away clues)` : summary);

function lossViews({ losses, warnings }) {
  const serious = losses.filter((loss) => loss.severity === "serious");
  const small = losses.filter((loss) => loss.severity !== "serious").map(lossText);
  return [
    seriousView(serious),
    small.length && folded(spoilerWarned(counted(small.length, "small change")), bullets(small)),
    warnings.length && folded(spoilerWarned(counted(warnings.length, "note")), bullets(warnings.map(sentence))),
  ].filter(Boolean);
}

function actions(format, text) {
  const copying = button("Copy", () => copy(text, copying), {
    ariaLabel: format.is_link ? `Copy the ${format.title} link` : `Copy as ${format.title}`,
  });
  if (format.is_link && text.startsWith("https://")) {
    const link = { href: text, target: "_blank", rel: "noopener noreferrer", ariaLabel: `Open in ${format.title}` };
    return [copying, element("a", { className: "button", ...link }, "Open")];
  }
  const extension = OWN_EXTENSIONS.includes(format.name) ? format.name : "txt";
  return [copying, button("Save", () => save(text, extension), { ariaLabel: `Save as ${format.title}` })];
}

function targetView(format, request, signal) {
  const state = element("small", {}, "Converting…");
  const name = /^an? /.test(format.title) ? capital(format.title) : format.title;
  const head = element("div", { className: "row" }, element("h3", {}, name, state));
  const target = element("div", { className: "target", id: `to-${format.name}` }, head);
  call("convert", { ...request, to: format.name }, signal).then((conversion) => {
    state.textContent = conversion.losses.length ? "" : "Nothing is lost.";
    state.className = "good";
    head.append(...actions(format, conversion.text));
    target.append(...lossViews(conversion));
  }, (error) => {
    state.textContent = "";
    target.append(folded("Not possible for this puzzle", errorText(error)));
  });
  return target;
}

function showTargets(id, areLinks) {
  const isKept = byId("keep-solution").checked;
  const request = {
    ...puzzle.request,
    with_solution: isKept,
    solution: isKept ? attached : null,
    penpa_mode: byId("editable").checked ? "edit" : "solve",
  };
  tasks[id].run(async (signal) => {
    const wanted = (await formats).filter((format) => format.is_written && format.is_link === areLinks);
    signal.throwIfAborted();
    fill(id, wanted.map((format) => targetView(format, request, signal)));
  }, (error) => fill(id, errorView(error)));
}

function readingNote() {
  const { ruleset, standard } = puzzle.reading;
  if (standard) return quiet("These links take each mark in its standard meaning.");
  if (!ruleset) return null;
  return quiet(`These links follow ${ruleset.includes("=") ? "your rule set" : `the rule set ${ruleset}`}.`);
}

function showAll() {
  const isKept = byId("keep-solution").checked;
  const hasCheck = Boolean(attached) || puzzle.inspection.has_solution;
  byId("keep-choice").hidden = !hasCheck;
  fill("link-notes",
    readingNote(),
    hasCheck && !isKept && quiet("The answer check is left out."),
    attached && isKept && row(quiet("The links have the answer check that you put in."), button("Take it out", () => attach(null))));
  showTargets("links", true);
  fill("files");
  if (byId("more-formats").open) showTargets("files", false);
}

function attach(text) {
  attached = text;
  keepWork({ attached });
  byId("keep-solution").checked = true;
  showAll();
}

export const attachButton = (text) => button("Put it in the links as the answer check", () => {
  attach(text);
  reveal("convert");
  announce("The links are made again, with this answer check.");
});

on("leaving", () => {
  for (const [id, task] of Object.entries(tasks)) {
    task.cancel();
    fill(id);
  }
});
on("opened", (isNew) => {
  if (isNew) {
    attached = savedWork().attached ?? null;
    byId("keep-solution").checked = true;
  }
  showAll();
});
on("fog", showAll);
byId("keep-solution").addEventListener("change", showAll);
byId("editable").addEventListener("change", showAll);
byId("more-formats").addEventListener("toggle", () => {
  if (puzzle && byId("more-formats").open) showTargets("files", false);
});
