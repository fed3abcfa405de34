// The place where a verdict stands. It is emptied as soon as what it speaks of changes.

import { Task } from "./api.js";
import { markCells, placeButton, unpin } from "./board/overlay.js";
import { drawAnswer, isPreviewing } from "./board/picture.js";
import { byId, fill, list, quiet, reason, reveal } from "./dom.js";
import { errorView } from "./errors.js";
import { on } from "./puzzle.js";

const task = new Task();

export function clearReport() {
  task.cancel();
  fill("report");
  markCells("broken", []);
  unpin();
}

// `work` gives the report's elements.
export function report(waiting, work) {
  clearReport();
  if (isPreviewing()) drawAnswer();
  fill("report", quiet(waiting));
  const show = (views) => {
    fill("report", views);
    byId("report").firstChild.scrollIntoView({ block: "nearest" });
  };
  reveal("report");
  return task.run(async (signal) => {
    const views = await work(signal);
    signal.throwIfAborted();
    show(views);
  }, (error) => show(errorView(error)));
}

export const faultList = (heading, faults) =>
  list(heading, faults.map(({ message, cells }) => [message, placeButton([cells], message)]));

function standardReading(broken) {
  if (!broken) return "";
  return broken.length ? `; the standard reading would say “${broken[0].message}”` : "; the standard reading finds no fault";
}

export const uncheckedList = (entries) => list("Not checked", entries.map(({ what, why, cells = [], standard }) =>
  [what, placeButton([cells], what), reason(why + standardReading(standard))]));

for (const event of ["leaving", "opened", "answer", "fog"]) on(event, clearReport);
byId("recipe").addEventListener("input", clearReport);
byId("end-preview").addEventListener("click", () => {
  clearReport();
  drawAnswer();
  byId("board").focus();
});
