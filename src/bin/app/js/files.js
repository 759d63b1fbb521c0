// Reads the build's files: from the network, or from the page itself in the one-file edition.
/* exported buildStamp, readFile, isSingleFile */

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
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function readFile(name, address, signal) {
  const embedded = document.getElementById(`file:${name}`);
  if (embedded) {
    const gzipped = Uint8Array.from(atob(embedded.textContent ?? ""), (byte) => byte.charCodeAt(0));
    return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
  }
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}
