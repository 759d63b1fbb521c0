// Starts the page, or says plainly why it cannot start.
/* global readFile, isSingleFile, precacheAfter, wasm_bindgen */

/** The smallest module that uses SIMD: one function with a local of type v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** @returns {string | undefined} */
function missingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return "WebAssembly SIMD";
  if (typeof Worker !== "function") return "web workers";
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

async function boot() {
  const missing = missingFeature();
  if (missing) {
    return refuseToStart(`This browser lacks ${missing}, which Guess Four needs. Use Chrome 111, Firefox 121, Safari 16.4 or later.`);
  }
  if (!isSingleFile()) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.webmanifest" }));
  }
  // Bytes rather than a stream, which browsers refuse from a server that gets the content type wrong.
  const started = readFile("app.wasm", document.getElementById("app-script")?.dataset.wasm ?? "").then(async (response) =>
    wasm_bindgen({ module_or_path: await response.arrayBuffer() }),
  );
  started.then(() => precacheAfter(started), () => refuseToStart(whyNotLoaded()));
}

// The first paint already has the link's theme and no navigation in a frame.
document.documentElement.dataset.theme = /[?&]theme=(light|dark)/.exec(location.hash)?.[1] ?? "";
document.documentElement.classList.toggle("embedded", /[?&]embed=1/.test(location.hash));
document.addEventListener("DOMContentLoaded", boot);
