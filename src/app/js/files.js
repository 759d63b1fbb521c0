// Reads the build's files: from the network, or from the page itself in the one-file edition.
import { remembered } from "./remembered.js";

/** A slow line may take minutes. Only one that has brought nothing for this long counts as dead. */
const SILENCE_MS = 8000;
/** The waits before each new try, when the server is busy or the connection has broken. */
const RETRY_WAITS_MS = [400, 1200, 3000];
/** Downloads that are over sooner show no progress. */
const PROGRESS_AFTER_MS = 1000;
const BUSY_STATUSES = [408, 429, 500, 502, 503, 504];

/** All the downloads under way. They share one line, so bytes for any of them show that it is alive. */
const downloads = { count: 0, bytes: 0, began: 0, ended: 0, silenceTimer: 0, stopper: new AbortController() };

/** @type {{what: string, bytes: number, arrived: number} | undefined} A download whose size is known. */
let announced;

/** A failure that another try may not meet. */
class PassingFailure extends Error {}

/** @returns {string | undefined} What the build added to the names of the site's programs. */
export function buildStamp() {
  return document.documentElement.dataset.build;
}

/** @returns {boolean} */
export function isSingleFile() {
  return buildStamp() === undefined;
}

/**
 * @param {string} name The file's name in the one-file edition.
 * @param {string} address
 * @returns {Promise<Response>} The whole file.
 */
export async function readFile(name, address) {
  const embedded = document.getElementById(`file:${name}`);
  if (embedded) {
    const gzipped = Uint8Array.from(atob(embedded.textContent ?? ""), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
  }
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await download(address);
    } catch (error) {
      if (!(error instanceof PassingFailure)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return download(address);
}

/** As `readFile`, but the file is kept for the next caller, who then needs no network. */
export const readOnce = remembered(readChecked);

/**
 * A network's sign-in page can answer in place of any file, and must not be kept as one.
 * @param {string} name
 * @param {string} address
 * @returns {Promise<Blob>}
 */
export async function readChecked(name, address) {
  const file = await (await readFile(name, address)).blob();
  if (/^\s*</.test(await file.slice(0, 100).text())) throw new Error(`${address} is a web page`);
  return file;
}

/**
 * Shows at once how far a large download has got.
 * @template T
 * @param {string} what
 * @param {number} bytes
 * @param {() => Promise<T>} read
 * @returns {Promise<T>}
 */
export function announceDownload(what, bytes, read) {
  announced = { what, bytes, arrived: 0 };
  return read().finally(() => (announced = undefined));
}

/** @returns {number} How long no download has been under way. */
export function quietMs() {
  return downloads.count > 0 ? 0 : performance.now() - downloads.ended;
}

/**
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  beginDownload();
  try {
    const response = await fetch(address, { signal: downloads.stopper.signal });
    if (BUSY_STATUSES.includes(response.status)) throw new PassingFailure(`${address}: ${response.status}`);
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    const pieces = [];
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      noteArrival(piece.value.length);
    }
    return new Response(new Blob(pieces));
  } catch (error) {
    // A broken connection is a TypeError. So is a missing one, which no new try would mend.
    const mayMend = navigator.onLine && location.protocol !== "file:" && window.origin !== "null";
    throw error instanceof TypeError && mayMend ? new PassingFailure(error.message) : error;
  } finally {
    endDownload();
  }
}

function beginDownload() {
  downloads.count += 1;
  if (downloads.count === 1) {
    downloads.bytes = 0;
    downloads.began = performance.now();
    noteArrival(0);
  }
}

/** @param {number} bytes */
function noteArrival(bytes) {
  downloads.bytes += bytes;
  if (announced) announced.arrived += bytes;
  clearTimeout(downloads.silenceTimer);
  downloads.silenceTimer = window.setTimeout(() => {
    downloads.stopper.abort();
    downloads.stopper = new AbortController();
  }, SILENCE_MS);
  if (announced || performance.now() - downloads.began > PROGRESS_AFTER_MS) showProgress();
}

function endDownload() {
  downloads.count -= 1;
  if (downloads.count === 0) {
    downloads.ended = performance.now();
    clearTimeout(downloads.silenceTimer);
    document.getElementById("downloading")?.remove();
  }
}

/** Most downloads count up with no total, because a server that compresses does not say what that will be. */
function showProgress() {
  let bar = document.getElementById("downloading");
  if (!bar) {
    bar = Object.assign(document.createElement("aside"), { id: "downloading", className: "remark" });
    bar.setAttribute("aria-label", "Download");
    bar.append(Object.assign(document.createElement("progress"), { ariaLabel: "Downloading" }), "");
    document.body?.append(bar);
  }
  const progress = /** @type {HTMLProgressElement} */ (bar.firstChild);
  if (announced) {
    progress.value = Math.min(announced.arrived / announced.bytes, 1);
    bar.lastChild?.replaceWith(`Downloading ${announced.what}: ${Math.floor(100 * progress.value)}%`);
  } else {
    progress.removeAttribute("value");
    bar.lastChild?.replaceWith(`Downloading: ${Math.round(downloads.bytes / 1000)} KB so far`);
  }
}

/** @returns {Promise<boolean>} Whether the server now has another build than this page's. */
export async function hasBeenRedeployed() {
  try {
    const response = await fetch("index.html", { cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) });
    const stamp = /<html data-build="(\w+)"/.exec(await response.text())?.[1];
    return stamp !== undefined && stamp !== buildStamp();
  } catch {
    return false;
  }
}
