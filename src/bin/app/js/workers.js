// Creates workers. Each binary is downloaded and compiled once, and every worker starts from that copy.
/* global readFile, precacheAfter */
/* exported loadWorker, createWorker, lendWorker */

/** @typedef {{name: string, address: string, module: WebAssembly.Module}} WorkerBinary */

/** The relay gives up on a worker after 8 seconds, and a stuck download must not hold up the next game. */
const DOWNLOAD_TIMEOUT_MS = 8000;

/** @type {Map<string, Promise<WorkerBinary>>} */
const workerBinaries = new Map();

// reportError raises the worker's error event, which a rejected promise would not.
const WORKER_BOOTSTRAP = `
onmessage = ({ data }) => wasm_bindgen({ module_or_path: data }).catch(reportError);
onerror = () => { setTimeout(close); };
onunhandledrejection = ({ reason }) => reportError(reason);
`;

/**
 * @param {string} name
 * @param {string} build Part of the address, so that no cache answers with another build's file.
 * @returns {Promise<WorkerBinary>}
 */
function loadWorker(name, build) {
  const read = (/** @type {string} */ file) => readFile(file, `${file}?v=${build}`, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS));
  const download = async () => {
    const [script, module] = await Promise.all([
      read(`${name}.js`).then((response) => response.text()),
      read(`${name}_bg.wasm`).then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    ]);
    return { name, address: URL.createObjectURL(new Blob([script, WORKER_BOOTSTRAP], { type: "text/javascript" })), module };
  };
  const binary = workerBinaries.get(name) ?? download();
  workerBinaries.set(name, binary);
  binary.catch(() => workerBinaries.delete(name));
  precacheAfter(binary);
  return binary;
}

/**
 * @param {WorkerBinary} binary
 * @param {string} name
 * @returns {Worker}
 */
function createWorker(binary, name) {
  const worker = new Worker(binary.address, { name });
  // The download may have been damaged, so the next game gets a new one.
  worker.addEventListener("error", () => workerBinaries.delete(binary.name));
  worker.postMessage(binary.module);
  return worker;
}

/**
 * gloo-worker hides the worker that it creates, and so gives no way to end it or to hear of a crash.
 * While `spawn` runs, the constructor hands it ours.
 * @param {Worker} worker
 * @param {() => void} spawn
 */
function lendWorker(worker, spawn) {
  const original = Worker;
  Object.assign(globalThis, { Worker: new Proxy(original, { construct: () => worker }) });
  try {
    spawn();
  } finally {
    Object.assign(globalThis, { Worker: original });
  }
}
