// The server's answers as elements. A puzzle's words only ever become text nodes.

const VERDICTS = {
  valid: ["good", "Valid", "Every rule was checked and holds."],
  invalid: ["bad", "Invalid", "A rule is broken. The cells are marked on the board."],
  incomplete: ["doubt", "Incomplete", "Nothing is broken yet, but the answer is not finished."],
  unproven: ["doubt", "Unproven", "Nothing is broken, but not everything could be checked."],
};
const STATUSES = {
  unique: ["good", "One solution", "It is on the board."],
  multiple: ["bad", "Several solutions", "The board shows one, and marks where another differs."],
  none: ["bad", "No solution", "The rules cannot all hold."],
  timeout: ["doubt", "Not settled", "Time ran out."],
};
const LAYER_HINTS = {
  digits: "the digits row by row, with . for an empty cell",
  shading: "a grid of # (shaded) and . (unshaded)",
  regions: "a grid with a letter for each region",
  loop: "the loop’s cells in order, as in R1C1 R1C2 R2C2",
};
const LONG_LIST = 8;

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const errorView = (error) => element("p", { className: "error" }, error.message);

function listView(heading, items, className = "") {
  if (!items.length) return "";
  const list = (part) => element("ul", {}, ...part.map((item) => element("li", {}, ...[item].flat())));
  const rest = items.length > LONG_LIST + 2 ? items.slice(LONG_LIST) : [];
  return element("div", {},
    heading && element("h3", { className }, heading),
    list(items.slice(0, items.length - rest.length)),
    rest.length && element("details", {}, element("summary", {}, `${rest.length} more`), list(rest)));
}

const withReason = (text, reason) => [text, reason && element("small", {}, reason)];

const banner = ([className, word, meaning]) =>
  element("p", { className: `verdict ${className}` }, element("strong", {}, `${word}. `), meaning);

function uncheckedView(entries) {
  const standard = (broken) =>
    !broken ? "" : broken.length ? ` (the standard reading would say “${broken[0].message}”)`
      : " (the standard reading finds no fault)";
  return listView("Not checked", entries.map((entry) => withReason(entry.what, entry.why + standard(entry.standard))));
}

export const reportView = (report) => [
  banner(VERDICTS[report.verdict]),
  listView("Broken", report.violations.map((violation) => violation.message)),
  listView("Missing", report.missing),
  uncheckedView(report.unchecked),
  listView("Notes", report.notes),
];

export const codeView = ({ code }) => element("p", {}, "Solution code: ", element("strong", {}, code));

export function outcomeView({ status, unchecked }) {
  const [className, word, meaning] = STATUSES[status];
  const partial = unchecked.length && status !== "timeout";
  const caveat = "This speaks only of the rules that were understood, so it proves nothing about the whole puzzle.";
  return [banner(partial ? ["doubt", `${word} so far`, caveat] : [className, word, meaning]), uncheckedView(unchecked)];
}

export function solutionHint(layers) {
  const parts = (layers.length ? layers : ["digits"]).map((layer) => LAYER_HINTS[layer]);
  return `Type or paste ${parts.join("; then ")}. A link with your work in it will do too.`;
}

export function factsOf(inspection) {
  const { author, grid, has_solution } = inspection;
  const facts = [author && `by ${author}`, `${grid.rows} × ${grid.cols}`, has_solution && "has an answer check"];
  return facts.filter(Boolean).join(" · ");
}

export function rulesView(inspection) {
  const named = (rule) => [element("strong", {}, rule.title + (rule.count > 1 ? ` ×${rule.count}: ` : ": ")), rule.sentence];
  const evidence = (rule) => rule.evidence.replace(`"${rule.sentence}"`, "so");
  const understood = inspection.rules.filter((rule) => rule.suspended === undefined);
  const suspended = inspection.rules.filter((rule) => rule.suspended !== undefined);
  const left = inspection.unexplained.map((item) =>
    withReason(item.kind === "sentence" ? `“${item.text}”` : item.text, item.why));
  return [
    banner(inspection.understood
      ? ["good", "Fully understood", "Every rule can be checked."]
      : ["doubt", "Not fully understood", "A solution can be shown wrong, but not proven right."]),
    listView("Not understood", left, "doubt"),
    listView("Not enforced", suspended.map((rule) => withReason(named(rule), rule.suspended).flat()), "doubt"),
    listView("Understood", understood.map((rule) => withReason(named(rule), evidence(rule)).flat())),
    inspection.rules_text && element("details", {},
      element("summary", {}, "The setter’s rules text"), element("p", { className: "prose" }, inspection.rules_text)),
  ];
}

export function linkView(name, conversion, onCopy) {
  const { text, losses, warnings } = conversion;
  const field = element("input", { value: text, readOnly: true, tabIndex: -1, ariaLabel: `${name} link` });
  const copy = element("button", { type: "button", ariaLabel: `Copy the ${name} link` }, "Copy");
  copy.addEventListener("click", () => onCopy(field, copy));
  const open = text.startsWith("https://") && element("a", {
    className: "button", href: text, target: "_blank", rel: "noopener noreferrer", ariaLabel: `Open in ${name}`,
  }, "Open");
  const lost = losses.map((loss) => (loss.place ? `${loss.message} (${loss.place})` : loss.message));
  return [
    element("div", { className: "row" }, field, copy, open),
    lost.length ? element("div", { className: "doubt" }, listView("", lost)) : element("p", { className: "good" }, "Nothing is lost."),
    ...warnings.map((warning) => element("small", {}, warning)),
  ];
}
