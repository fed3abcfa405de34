// What the page does. Addresses are relative, so that the app can be mounted under any path.

import * as views from "./views.js";

const byId = (id) => document.getElementById(id);

const formats = call("formats");
let shown = null; // the request fields of the puzzle on the page
let example = null;
let drawn = {}; // what lies over the board

// Each part of the page has one request in flight, so that a slow answer never overwrites a newer one.
const inFlight = new Map();

function restart(part) {
  inFlight.get(part)?.abort();
  inFlight.set(part, new AbortController());
  return inFlight.get(part).signal;
}

async function call(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`v1/${path}`, { signal, ...post }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  if (response.ok) return path === "render" ? response.text() : response.json();
  const { detail } = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
  throw new Error(`Not possible: ${detail}`);
}

function readingOptions() {
  const choice = byId("reading").value;
  if (choice === "*standard") return { standard: true };
  return { ruleset: (choice === "*own" ? byId("own-ruleset").value.trim() : choice) || null };
}

async function showPuzzle() {
  for (const part of inFlight.keys()) restart(part);
  const signal = restart("puzzle");
  const request = { input: byId("input").value, ...readingOptions() };
  byId("puzzle-error").textContent = "";
  byId("input").scrollTop = 0;
  try {
    const inspection = await call("inspect", request, signal);
    if (request.input !== shown?.input) byId("solution").value = "";
    shown = request;
    describe(inspection);
    showLinks();
    await drawBoard();
  } catch (error) {
    if (signal.aborted) return;
    byId("puzzle").hidden = true;
    byId("puzzle-error").textContent = error.message;
  }
}

function describe(inspection) {
  byId("title").textContent = inspection.title || "Untitled";
  byId("facts").textContent = views.factsOf(inspection);
  byId("solution-hint").textContent = views.solutionHint(inspection.layers);
  byId("solution").rows = Math.max(4, Math.min(inspection.grid.rows, 9));
  byId("rule-lists").replaceChildren(...views.rulesView(inspection));
  byId("report").replaceChildren();
  byId("board").removeAttribute("src");
  byId("fog-choice").hidden = !inspection.has_fog;
  byId("lift-fog").checked = false;
  byId("keep-choice").hidden = !inspection.has_solution;
  byId("stored").hidden = !inspection.has_solution || Boolean(example);
  byId("right").hidden = byId("wrong").hidden = !example;
  byId("puzzle").hidden = false;
  byId("announcement").textContent = `${byId("title").textContent} is shown.`;
}

// As an image, the board can run no script, whatever a puzzle puts in it.
async function drawBoard(overlay = {}) {
  const signal = restart("board");
  drawn = overlay;
  byId("board-error").textContent = "";
  try {
    const svg = await call("render", { ...shown, ...overlay, fog: !byId("lift-fog").checked }, signal);
    const marked = new Set((overlay.violations ?? []).flatMap((violation) => violation.cells));
    byId("board").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    byId("board").alt = marked.size ? `The board, with these cells marked: ${[...marked].join(", ")}` : "The board";
  } catch (error) {
    if (!signal.aborted) byId("board-error").textContent = error.message;
  }
}

async function showLinks() {
  const signal = restart("links");
  const tools = (await formats).filter((format) => format.is_link && format.is_written);
  const options = { with_solution: byId("keep-solution").checked, penpa_mode: byId("editable").checked ? "edit" : "solve" };
  byId("links").replaceChildren(...tools.map(({ name: to, title: name }) => {
    const target = views.element("div", { className: "target", id: `to-${to}` }, views.element("h3", {}, name));
    call("convert", { ...shown, ...options, to }, signal).then(
      (conversion) => target.append(...views.linkView(name, conversion, copy)),
      (error) => target.append(views.errorView(error)),
    );
    return target;
  }));
}

async function copy(field, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.select(); // the clipboard API is missing on plain HTTP from another machine
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Copy";
  byId("announcement").textContent = copied ? "The link is copied." : "The link is selected; copy it by hand.";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

async function fillReport(waiting, fill) {
  const signal = restart("report");
  byId("report").replaceChildren(views.element("p", { className: "quiet" }, waiting));
  try {
    await fill(signal, byId("report"));
  } catch (error) {
    if (signal.aborted) return;
    byId("report").replaceChildren(views.errorView(error));
    drawBoard();
  }
}

function checkSolution(solution) {
  return fillReport("Checking…", async (signal, place) => {
    const answer = { solution, alphabet: byId("alphabet").value.trim() || null };
    const report = await call("verify", { ...shown, ...answer }, signal);
    place.replaceChildren(...views.reportView(report));
    drawBoard({ ...answer, stored_solution: solution === null, violations: report.violations });
    const recipe = byId("recipe").value.trim();
    if (recipe) {
      const code = await call("code", { ...shown, ...answer, recipe }, signal).then(views.codeView, views.errorView);
      if (!signal.aborted) place.firstChild.after(code);
    }
  });
}

function solve() {
  return fillReport("Searching…", async (signal, place) => {
    const outcome = await call("solve", shown, signal);
    place.replaceChildren(...views.outcomeView(outcome));
    const violations = Object.values(outcome.differences).map((cells) => ({ rule: "", cells, message: "differs" }));
    drawBoard({ solution: outcome.solutions[0] ?? null, violations });
  });
}

async function showExample(chosen) {
  example = chosen;
  byId("input").value = chosen.input;
  byId("reading").value = "";
  byId("own-ruleset").hidden = true;
  await showPuzzle();
  byId("title").focus();
}

function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

// Enter sends a link. A solution has many lines, so there it takes Ctrl or Cmd as well.
function submitOnEnter(id, wanted) {
  byId(id).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !wanted(event)) return;
    event.preventDefault();
    byId(id).form.requestSubmit();
  });
}

onSubmit("puzzle-form", showPuzzle);
onSubmit("solution-form", () => checkSolution(byId("solution").value));
submitOnEnter("input", (event) => !event.shiftKey);
submitOnEnter("solution", (event) => event.ctrlKey || event.metaKey);
byId("input").addEventListener("input", (event) => {
  example = null;
  if (["insertFromPaste", "insertFromDrop"].includes(event.inputType)) showPuzzle();
});
byId("input").addEventListener("focus", () => byId("input").select());
byId("reading").addEventListener("change", () => {
  byId("own-ruleset").hidden = byId("reading").value !== "*own";
  if (byId("input").value) showPuzzle();
});
byId("keep-solution").addEventListener("change", showLinks);
byId("lift-fog").addEventListener("change", () => drawBoard(drawn));
byId("editable").addEventListener("change", showLinks);
byId("stored").addEventListener("click", () => checkSolution(null));
byId("solve").addEventListener("click", solve);
for (const which of ["right", "wrong"]) {
  byId(which).addEventListener("click", () => {
    byId("solution").value = example?.[which] ?? "";
    checkSolution(byId("solution").value);
  });
}

try {
  const [examples, rulesets, known] = await Promise.all([call("examples"), call("rulesets"), formats]);
  const readable = known.filter((format) => format.is_link && format.is_read).map((format) => format.title);
  byId("input").placeholder = `Paste a link from ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(readable)}`;
  byId("rulesets").append(...rulesets.map((name) => views.element("option", { value: name }, name)));
  byId("examples").append(...examples.map((item) =>
    views.element("button", { type: "button", onclick: () => showExample(item) },
      views.element("span", {}, item.title), views.element("small", {}, item.ruleset))));
} catch (error) {
  byId("puzzle-error").textContent = error.message;
}
