// The picture of the board, with the user's answer or, for a while, another one.

import { Task, call } from "../api.js";
import { answerFields, forgetSheet, sheet, takeSheet } from "../answer.js";
import { byId, element, fill } from "../dom.js";
import { errorText, errorView } from "../errors.js";
import { emit, isFoggy, on, puzzle } from "../puzzle.js";
import { save } from "../saving.js";
import { showEntries } from "./overlay.js";

const SETTLE_MILLISECONDS = 90;
const PNG_SCALE = 2;
const LONGEST_PNG_SIDE = 4096; // phones refuse a larger canvas

const image = byId("board-image");
const drawing = new Task();
let drawn = null;
let timer = null;

export const isPreviewing = () => !byId("preview").hidden;
export const isUnreadable = () => Boolean(byId("solution-error").textContent);

// As an image, the board can run no script, whatever a puzzle puts in it.
function display(reply) {
  drawn = reply;
  image.src = `data:image/svg+xml,${encodeURIComponent(reply.svg)}`;
  byId("overlay").setAttribute("viewBox", reply.svg.match(/viewBox="([^"]+)"/)[1]);
  showEntries(reply.layers, reply.layers);
  fill("board-error");
}

function stop() {
  clearTimeout(timer);
  drawing.cancel();
}

function setPreviewName(name) {
  byId("preview-name").textContent = name && `The board shows ${name}.`;
  byId("preview").hidden = !name;
  byId("tools").hidden = Boolean(name);
}

export function drawAnswer() {
  stop();
  setPreviewName("");
  const request = { ...puzzle.request, fog: isFoggy() };
  return drawing.run(async (signal) => {
    let problem = "";
    const reply = await call("board", { ...request, ...answerFields() }, signal).catch((error) => {
      problem = errorText(error);
      return call("board", request, signal);
    });
    byId("solution-error").textContent = problem;
    display(reply);
    if (problem) forgetSheet();
    else takeSheet(reply);
    emit("drawn", reply);
  }, (error) => fill("board-error", errorView(error)));
}

// Shows another answer and leaves the user's as it is. Gives its text.
export async function preview(name, fields, signal) {
  const reply = await call("board", { ...puzzle.request, ...fields, fog: false }, signal);
  stop();
  display(reply);
  setPreviewName(name);
  return reply.text;
}

async function savePng() {
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = element("canvas", { width: image.naturalWidth * scale, height: image.naturalHeight * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => save(png, "png"));
}

on("leaving", stop);
on("opened", (isNew) => {
  if (isNew) {
    drawn = null;
    image.removeAttribute("src");
    showEntries([], []);
    byId("solution-error").textContent = "";
  }
  byId("fog-choice").hidden = !puzzle.inspection.has_fog;
  drawAnswer();
});
on("answer", () => {
  stop();
  byId("solution-error").textContent = "";
  if (sheet && drawn) showEntries(sheet.layers, drawn.layers);
  timer = setTimeout(drawAnswer, SETTLE_MILLISECONDS);
});
on("fog", drawAnswer);
byId("lift-fog").addEventListener("change", () => emit("fog"));
byId("save-svg").addEventListener("click", () => drawn && save(drawn.svg, "svg"));
byId("save-png").addEventListener("click", () => drawn && savePng());
