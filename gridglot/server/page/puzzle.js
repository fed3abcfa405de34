// The puzzle on the page. The other modules follow it by these events:
//   leaving   another puzzle or reading is on its way, so every result is out of date
//   opened    `puzzle` is new; the argument says whether it is another puzzle, or the same one read anew
//   answer    the user's answer changed
//   drawn     the board was drawn; the argument is the reply
//   fog       the fog was lifted or put back

import { Task, call, inBrowser } from "./api.js";
import { byId } from "./dom.js";
import { loadWork, saveWork, writeAddress } from "./storage.js";

const events = new EventTarget();
const loading = new Task();

export const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

// `input` is as it was pasted, `reading` says where the rules come from, and `request` starts every call's body.
export let puzzle = null;

export const isFoggy = () => puzzle.inspection.has_fog && !byId("lift-fog").checked;

export const savedWork = () => loadWork(puzzle.input);

export function keepWork(changes) {
  byId("not-kept").hidden = saveWork(puzzle.input, changes);
}

// A server that may fetch short links does so once, and not for every call.
async function inspected(input, reading, signal) {
  const request = { input, ...reading, offline: true };
  try {
    return { request, inspection: await call("inspect", request, signal) };
  } catch (error) {
    if (error.code !== "short-link" || inBrowser) throw error;
    const { text } = await call("convert", { input, to: "json" }, signal);
    return inspected(text, reading, signal);
  }
}

export function closePuzzle() {
  loading.cancel();
  emit("leaving");
  puzzle = null;
}

export function openPuzzle(input, reading, onError) {
  closePuzzle();
  return loading.run(async (signal) => {
    puzzle = { input, reading, ...(await inspected(input, reading, signal)) };
    byId("lift-fog").checked = false;
    emit("opened", true);
  }, onError);
}

// If the new reading is refused, the puzzle stays as it was.
export function readAs(reading, onError, onDone) {
  emit("leaving");
  return loading.run(async (signal) => {
    puzzle = { ...puzzle, reading, ...(await inspected(puzzle.request.input, reading, signal)) };
    writeAddress(puzzle.input, reading);
    emit("opened", false);
    onDone?.();
  }, (error) => {
    emit("opened", false);
    onError(error);
  });
}
