// The static site's worker: its progress, and the calls that wait for it.

import { byId } from "./dom.js";

// The rest of the bar is for starting. An animated bar would take the processor from it.
const DOWNLOAD_SHARE = 0.8;

function showProgress(share) {
  const isDownloading = share < 1;
  byId("progress").value = share * DOWNLOAD_SHARE;
  const stage = isDownloading ? "Downloading gridglot, once only." : "Starting gridglot.";
  byId("stage").textContent = `${stage} You can paste already.`;
  byId("starting").hidden = false;
}

export function startWorker(address) {
  const worker = new Worker(address, { type: "module" });
  const waiting = [];
  let running = null;
  let isReady = false;
  let failure = null;

  // Calls are sent one by one, so that those which are no longer wanted cost nothing.
  function sendNext() {
    while (failure && waiting.length) waiting.shift().reject(failure);
    while (isReady && !running && waiting.length) {
      const next = waiting.shift();
      if (next.signal?.aborted) {
        next.reject(next.signal.reason);
      } else {
        running = next;
        worker.postMessage({ route: next.route, body: next.body });
      }
    }
  }

  function fail(cause) {
    failure = new Error(`gridglot could not start in this browser (${cause}). Check the connection, and reload.`);
    worker.terminate();
    running?.reject(failure);
    byId("progress").hidden = true;
    byId("stage").textContent = failure.message;
    sendNext();
  }

  worker.onerror = (event) => fail(event.message ?? "its files did not load");
  worker.onmessage = ({ data }) => {
    if (failure) return;
    if ("failure" in data) {
      fail(data.failure);
    } else if ("progress" in data) {
      if (!isReady) showProgress(data.progress);
    } else if (data.ready) {
      isReady = true;
      byId("starting").hidden = true;
    } else {
      running.resolve(data);
      running = null;
    }
    sendNext();
  };
  showProgress(0);

  return (route, body, signal) => new Promise((resolve, reject) => {
    waiting.push({ route, body, signal, resolve, reject });
    sendNext();
  });
}
