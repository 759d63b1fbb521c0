// Starts the page, or says plainly why it cannot start.
/* global buildStamp, readFile, isSingleFile, precacheAfter */

/**
 * Each program's script puts its start function here.
 * @type {Record<string, (options: {module_or_path: BufferSource}) => Promise<unknown>>}
 */
const programs = {};

/** The smallest module that uses SIMD: one function with a local of type v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** @returns {string | undefined} */
function missingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return "WebAssembly SIMD";
  if (typeof Worker !== "function") return "web workers";
  if (typeof AbortSignal.timeout !== "function") return "time limits on downloads";
  if (isSingleFile() && typeof DecompressionStream !== "function") return "gzip streams";
  return undefined;
}

/** @returns {string} */
function whyNotLoaded() {
  if (isSingleFile()) return "Guess Four could not start. The file may be incomplete: download it again.";
  if (location.protocol === "file:") return "This page needs a web server. To play from a disk, open guess-four.html instead.";
  if (window.origin === "null") {
    return "This frame’s sandbox stops Guess Four from loading. Add “allow-same-origin” to its sandbox attribute, or embed guess-four.html instead.";
  }
  return "Guess Four could not be loaded. Check the connection, then reload the page.";
}

/** @param {string} words */
function refuseToStart(words) {
  const alert = Object.assign(document.createElement("p"), { className: "alert", textContent: words });
  alert.setAttribute("role", "alert");
  document.getElementById("boot-message")?.replaceWith(alert);
}

const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

/**
 * Runs "front", which has the front page alone, or "app", which has every page.
 * @param {string} name
 */
function startProgram(name) {
  const stem = `${name}-${buildStamp()}`;
  const script = isSingleFile() ? parsed : new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: `${stem}.js`, onload, onerror }));
  });
  // Bytes rather than a stream, which browsers refuse from a server that gets the content type wrong.
  const read = async () => (await readFile("app.wasm", `${stem}.wasm`)).arrayBuffer();
  const started = Promise.all([isSingleFile() ? parsed.then(read) : read(), script, parsed]).then(([bytes]) => programs[name]({ module_or_path: bytes }));
  precacheAfter(started);
  started.catch(() => parsed.then(() => {
    refuseToStart(whyNotLoaded());
    // No program is left to follow Back or a link.
    addEventListener("hashchange", () => location.reload());
  }));
}

function boot() {
  const missing = missingFeature();
  if (missing) {
    parsed.then(() => refuseToStart(`This browser lacks ${missing}, which Guess Four needs. Use Chrome 111, Firefox 121, Safari 16.4 or later.`));
    return;
  }
  if (!isSingleFile() && window.origin !== "null") {
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.webmanifest" }));
  }
  const isFrontPage = /^[#/]*(\?|$)/.test(location.hash);
  document.documentElement.classList.toggle("other-page", !isFrontPage);
  startProgram(isFrontPage && !isSingleFile() ? "front" : "app");
}

// The first paint already has the link's theme and no navigation in a frame.
document.documentElement.dataset.theme = /[?&]theme=(light|dark)/.exec(location.hash)?.[1] ?? "";
document.documentElement.classList.toggle("embedded", /[?&]embed=1/.test(location.hash));
boot();
