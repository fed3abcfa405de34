// Copying to the clipboard, and saving files.

import { announce, element } from "./dom.js";
import { puzzle } from "./puzzle.js";

const COPIED_MILLISECONDS = 1500;
const KEEP_FILE_MILLISECONDS = 60_000;
const LONGEST_NAME = 60;

// The clipboard API is missing on plain HTTP from another machine.
function copyBySelecting(text, source) {
  const field = element("textarea", { value: text, className: "unseen" });
  source.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  source.focus();
  return isCopied;
}

export async function copy(text, source) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyBySelecting(text, source);
  }
  source.dataset.label ??= source.textContent;
  source.textContent = isCopied ? "Copied" : "The browser would not copy it";
  announce(`${source.textContent}.`);
  setTimeout(() => (source.textContent = source.dataset.label), COPIED_MILLISECONDS);
}

export function save(content, extension) {
  const words = puzzle.inspection.title.slice(0, LONGEST_NAME).match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  element("a", { href, download: `${words.join("-")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MILLISECONDS);
}
