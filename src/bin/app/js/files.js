// Reads the build's files: from the network, or from the page itself in the one-file edition.
/* exported buildStamp, readFile, isSingleFile */

/** The relay gives up on a worker after 8 seconds, so a stuck download must not outlast that for long. */
const RESPONSE_TIMEOUT_MS = 8000;

/** @returns {string | undefined} What scripts/package added to the names of the site's two programs. */
function buildStamp() {
  return document.documentElement.dataset.build;
}

/** @returns {boolean} */
function isSingleFile() {
  return buildStamp() === undefined;
}

/**
 * @param {string} name
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function readFile(name, address) {
  const embedded = document.getElementById(`file:${name}`);
  if (embedded) {
    const gzipped = Uint8Array.from(atob(embedded.textContent ?? ""), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
  }
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), RESPONSE_TIMEOUT_MS);
  const response = await fetch(address, { signal: request.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}
