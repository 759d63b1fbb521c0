// Downloads the parts of the program for the splitter's own loader. ../lazy.rs says what a part is.
import { buildStamp, hasBeenRedeployed, isSingleFile, readOnce } from "./files.js";
import { remembered } from "./remembered.js";

/**
 * @param {string} name A file of the splitter's, without its extension.
 * @returns {Promise<Blob>}
 */
function readPart(name) {
  return readOnce(`part-${name}.wasm`, `part-${name}-${buildStamp()}.wasm`);
}

/**
 * The smallest modules share a few files, which scripts/site/parts.js writes.
 * @param {string} name
 */
async function readBundle(name) {
  const file = new Uint8Array(await (await readPart(name)).arrayBuffer());
  const lineEnd = file.indexOf("\n".charCodeAt(0));
  /** @type {Record<string, [number, number]>} */
  const places = JSON.parse(new TextDecoder().decode(file.subarray(0, lineEnd)));
  return { places, bytes: file.subarray(lineEnd + 1) };
}

const bundleNamed = remembered(readBundle);

/** @param {string} name */
async function readSmallModule(name) {
  const { places, bytes } = await bundleNamed(`small_${BUNDLE_OF[Number(name.slice("chunk_".length))]}`);
  return bytes.slice(...places[name]);
}

/**
 * The loader calls this in place of `fetch`, which could neither read the one-file edition nor try again.
 * @param {URL} address
 * @returns {Promise<Response>}
 */
export async function fetchPart(address) {
  const name = address.pathname.slice("/".length, -".wasm".length);
  const module = await (PART_FILES.includes(name) ? readPart(name) : readSmallModule(name));
  return new Response(module, { headers: { "content-type": "application/wasm" } });
}

/** Where there can be no offline cache, this lets an open tab reach every page when the network has gone. */
export async function prefetchAllParts() {
  await Promise.all(PART_FILES.map(readPart));
}

/** @returns {Promise<string>} */
export async function whyAPartIsMissing() {
  if (isSingleFile()) return "This part of the site could not be loaded. The file may be incomplete: download it again.";
  if (await hasBeenRedeployed()) return "The site has been updated since this page was loaded. Reload the page.";
  return "This part of the site could not be loaded. Check the connection.";
}
