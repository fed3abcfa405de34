// gridglot in Pyodide. Once it has said that it is ready, it answers each { route, body } with { status, content }.

import { TOTAL_BYTES } from "./downloads.js";
import { loadPyodide } from "./pyodide.mjs";

const HERE = new URL(".", import.meta.url).href;
const EVERY_VERSION = `${new URL("..", HERE).href}runtime-`;
const PACKAGES = "/packages";

// Browsers offer no cache on plain HTTP, and may refuse it in a private window.
async function openCache() {
  try {
    const old = (await caches.keys()).filter((name) => name.startsWith(EVERY_VERSION) && name !== HERE);
    await Promise.all(old.map((name) => caches.delete(name)));
    return await caches.open(HERE);
  } catch {
    return null;
  }
}

let received = 0;

async function reportProgress(response) {
  const reader = response.body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    received += chunk.value.length;
    postMessage({ progress: Math.min(1, received / TOTAL_BYTES) });
  }
}

function fail(error) {
  postMessage({ failure: error.message });
}

const cache = openCache();
const download = fetch;

async function fetchOnce(address, options) {
  const kept = await (await cache)?.match(address);
  const response = kept ?? (await download(address, options));
  if (!response.ok) throw new Error(`${address} was not found`);
  if (!kept) (await cache)?.put(address, response.clone()).catch(() => {}); // a full disk costs only speed
  reportProgress(response.clone()).catch(fail);
  return response;
}

// Pyodide fetches its own files, with no hook for a cache or for progress, and only logs a failure.
self.fetch = (address, options) => {
  const response = fetchOnce(address, options);
  response.catch(fail);
  return response;
};

async function start() {
  const packages = fetch(`${HERE}packages.zip`).then((response) => response.arrayBuffer());
  const [pyodide, archive] = await Promise.all([loadPyodide({ indexURL: HERE }), packages]);
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  // The collector would walk every new class again and again while they are being made.
  pyodide.runPython(`import gc, sys; gc.set_threshold(100_000); sys.path.insert(0, "${PACKAGES}")`);
  const { respond } = pyodide.pyimport("gridglot.server.browser");
  self.onmessage = ({ data: { route, body } }) => {
    try {
      const reply = respond(route, body);
      const [status, content] = reply.toJs();
      reply.destroy();
      postMessage({ status, content });
    } catch (error) {
      console.error(error);
      const refusal = { detail: "gridglot failed on this puzzle, which is a bug in it", code: "internal" };
      postMessage({ status: 500, content: JSON.stringify(refusal) });
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
