// Usage: node pack.js SPLIT-FOLDER SITE-FOLDER
// Finishes what Trunk and scripts/build-page have written: it adds the scripts and the exercises, names the
// page's program by its content, and writes the service worker and the one-file edition.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { FILES } from "../../src/sandbox/files.js";
import { writeEdition } from "./edition.js";
import { filesOfParts } from "./parts.js";
import { writeSandboxFiles } from "./sandbox.js";
import { bundleEditor, bundlePage, bundleSandbox, minifyStyles, minifyWorker } from "./scripts.js";

const [split, site] = process.argv.slice(2);

/**
 * @param {string[]} paths
 * @returns {string}
 */
function checksum(paths) {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readFileSync(path));
  return String(hash.digest().readUInt32BE());
}

/**
 * Python is kept only once a page has needed it, by src/app/js/interpreters.js.
 * @param {string} file
 */
function isPrecached(file) {
  return file !== "guess-four.html" && !FILES.python.some((name) => addresses.get(name) === file);
}

function writeServiceWorker() {
  const source = "src/app/js/service-worker.js";
  const files = readdirSync(site);
  const version = checksum([source, ...files.map((file) => join(site, file))]);
  // A debug build caches nothing, so that every edit shows at once.
  const cached = process.env.TRUNK_PROFILE === "debug" ? [] : files.filter(isPrecached);
  const settings = `const VERSION = "${version}";\nconst CACHED_FILES = ${JSON.stringify(cached)};\n`;
  writeFileSync(join(site, "sw.js"), settings + readFileSync(source, "utf8"));
}

for (const name of readdirSync(site).filter((each) => each.endsWith("worker.js"))) minifyWorker(join(site, name));
bundleEditor(site);
bundleSandbox(site);
await writeSandboxFiles(site);
for (const name of readdirSync(join(split, "course"))) copyFileSync(join(split, "course", name), join(site, `course-${name}`));

/** @type {Map<string, string>} The address of each file that the page reads, by its name. */
const addresses = new Map();
for (const name of readdirSync(site).filter((each) => /\.(js|wasm|txt|md)$/.test(each))) addresses.set(name, name);

/** @type {Record<string, {address: string, bytes: number}>} */
const interpreterFiles = {};
for (const name of Object.values(FILES).flat()) {
  // Few hosts would compress these. With .gz for an extension, some would have the browser unpack them.
  const address = `${name.replace(".", "-")}-${checksum([join(site, name)])}.bin`;
  writeFileSync(join(site, address), gzipSync(readFileSync(join(site, name)), { level: 9 }));
  rmSync(join(site, name));
  addresses.set(name, address);
  interpreterFiles[name] = { address, bytes: statSync(join(site, address)).size };
}

const stamp = checksum(readdirSync(split).filter((name) => name.endsWith(".wasm")).map((name) => join(split, name)));
const parts = filesOfParts(split);
/** @type {Map<string, Buffer>} */
const programFiles = new Map([["app", readFileSync(join(split, "app.wasm"))]]);
for (const [name, content] of parts) programFiles.set(`part-${name}`, content);
for (const [name, content] of programFiles) {
  const address = `${name}-${stamp}.wasm`;
  writeFileSync(join(site, address), content);
  addresses.set(`${name}.wasm`, address);
}

const page = minifyStyles(readFileSync(join(site, "index.html"), "utf8"))
  .replace('<script id="boot">', () => `<script>${bundlePage(split, { PART_FILES: [...parts.keys()], INTERPRETER_FILES: interpreterFiles })}`);
writeFileSync(join(site, "index.html"), page.replace("<html ", `<html data-build="${stamp}" `));
writeEdition(site, page, stamp, addresses);
writeServiceWorker();
writeFileSync(join(site, ".nojekyll"), "");
