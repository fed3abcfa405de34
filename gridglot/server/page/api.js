// Calls to gridglot, on the server or in a worker. Addresses are relative, so that any path can hold the page.

import { startWorker } from "./worker-client.js";

const workerAddress = document.querySelector('meta[name="gridglot-worker"]').content;
export const inBrowser = Boolean(workerAddress);
const askWorker = inBrowser && startWorker(workerAddress);

async function askServer(route, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  try {
    const response = await fetch(`v1/${route}`, { signal, ...post });
    return { status: response.status, content: await response.text() };
  } catch {
    signal?.throwIfAborted();
    throw new Error("The server cannot be reached; try again when it is back");
  }
}

function refusal(status, content) {
  let problem = { detail: `the server answered with the status ${status}` };
  try {
    problem = JSON.parse(content);
  } catch {
    // a proxy's own page
  }
  return Object.assign(new Error(problem.detail), { status, code: problem.code });
}

// A call that was aborted never gives a result. The static site has the replies of GET routes as files.
export async function call(route, body, signal) {
  const ask = body && askWorker ? askWorker : askServer;
  const { status, content } = await ask(route, body && JSON.stringify(body), signal);
  signal?.throwIfAborted();
  if (status !== 200) throw refusal(status, content);
  return JSON.parse(content);
}

// Each part of the page has one task at a time, so that a slow reply never overwrites a newer one.
export class Task {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  async run(work, onError) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }
}

export const formats = call("formats");
