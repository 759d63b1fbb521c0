// Usage: node pack.js SPLIT-FOLDER SITE-FOLDER
// Finishes what Trunk and scripts/build-page have written: it adds the scripts and the exercises, names the
// page's program by its content, and writes the service worker and the one-file edition.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { FILES } from "../../src/sandbox/files.js";
import { checksum, writeChecker } from "./checker.js";
import { writeEdition } from "./edition.js";
import { filesOfParts } from "./parts.js";
import { bundleEditor, bundlePage, minifyStyles, minifyWorker } from "./scripts.js";

const [split, site] = process.argv.slice(2);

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

for (const name of readdirSync(site).filter((each) => /(worker|cli)\.js$/.test(each))) minifyWorker(join(site, name));
bundleEditor(site);
const interpreterFiles = await writeChecker(join(split, "course"), site);

/** @type {Map<string, string>} The address of each file that the page reads, by its name. */
const addresses = new Map();
for (const name of readdirSync(site).filter((each) => /\.(m?js|wasm|txt|md)$/.test(each))) addresses.set(name, name);
for (const [name, { address }] of Object.entries(interpreterFiles)) addresses.set(name, address);

const stamp = checksum(readdirSync(split).filter((name) => name.endsWith(".wasm")).map((name) => join(split, name)));
const { files: parts, bundleOf } = filesOfParts(split);
/** @type {Map<string, Buffer>} */
const programFiles = new Map([["app", readFileSync(join(split, "app.wasm"))]]);
for (const [name, content] of parts) programFiles.set(`part-${name}`, content);
for (const [name, content] of programFiles) {
  const address = `${name}-${stamp}.wasm`;
  writeFileSync(join(site, address), content);
  addresses.set(`${name}.wasm`, address);
}

const page = minifyStyles(readFileSync(join(site, "index.html"), "utf8"))
  .replace('<script id="boot">', () => `<script>${bundlePage(split, { PART_FILES: [...parts.keys()], BUNDLE_OF: bundleOf, INTERPRETER_FILES: interpreterFiles })}`);
writeFileSync(join(site, "index.html"), page.replace("<html ", `<html data-build="${stamp}" `));
writeEdition(site, page, stamp, addresses);
writeServiceWorker();
writeFileSync(join(site, ".nojekyll"), "");
