// Usage: node weigh.js SPLIT-FOLDER SITE-FOLDER
// Says what a first visit downloads, and fails if that or the one-file edition is over its limit.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { filesOfParts } from "./parts.js";

const FIRST_MOVE_LIMIT = 420_000;
const PAGE_LIMIT = 750_000;
const CHECKER_LIMIT = 500_000;
const ONE_FILE_LIMIT = 14_000_000;
/** The pages that need most of each part, with what their main control waits for. */
const PAGES = [
  { name: "A person’s seat, and the inspector", parts: ["extras"], others: ["worker"] },
  { name: "Mastermind, Housie and Memory", parts: ["games", "versions"], others: ["worker"] },
  { name: "Chess", parts: ["chess"], others: ["chess_worker"] },
  { name: "A lesson", parts: ["learn"], others: ["lesson_worker"] },
  { name: "Code", parts: ["programs", "handouts"], others: ["editor"] },
  { name: "Code, with a run", parts: ["programs", "runs"], others: ["editor"] },
  { name: "Homework, a lesson", parts: ["homework", "lessons"], others: ["lesson_worker"] },
  { name: "Homework, a program", parts: ["homework", "assigned"], others: ["editor"] },
  { name: "Write", parts: ["writing", "handouts"], others: ["editor"] },
  { name: "For teachers", parts: ["teaching"], others: [] },
  { name: "Mark", parts: ["marking"], others: [] },
  { name: "History and Online", parts: ["records"], others: ["worker"] },
  { name: "The Lab", parts: ["lab"], others: ["lab_worker"] },
];

const [split, site] = process.argv.slice(2);
const { bundleOf } = filesOfParts(split);
const siteFiles = readdirSync(site);

/**
 * Only the splitter's loader knows which files a part has, so it is run with a `fetch` that takes notes.
 * @param {string} part
 * @returns {string[]} The beginnings of their names.
 */
function filesOfPart(part) {
  const { outputFiles } = buildSync({
    entryPoints: [join(split, "__wasm_split.js")],
    bundle: true,
    external: ["js/*", "./app.js"],
    format: "cjs",
    define: { "import.meta.url": '"file:///"' },
    write: false,
  });
  /** @type {string[]} */
  const asked = [];
  const fetchPart = (/** @type {URL} */ { pathname }) => new Promise(() => asked.push(`part-${pathname.slice(1).replace(".wasm", "-")}`));
  const module = { exports: /** @type {Record<string, Function>} */ ({}) };
  runInNewContext(outputFiles[0].text, { module, URL, WebAssembly: { instantiateStreaming: (/** @type {unknown} */ file) => file }, require: () => ({ fetchPart, initSync: () => ({}) }) });
  module.exports[`__wasm_split_load_${part}`]();
  if (!asked.includes(`part-split_${part}-`)) throw new Error(`The loader did not ask for ${part}`);
  return asked.map((name) => (siteFiles.some((file) => file.startsWith(name)) ? name : `part-small_${bundleOf[parseInt(name.slice("part-chunk_".length))]}-`));
}

/**
 * @param {string[]} beginnings Of the files' names, beside those that every visit needs.
 * @returns {number}
 */
function transfer(beginnings) {
  let bytes = 0;
  for (const beginning of ["index.html", "app-", ...beginnings]) {
    const files = siteFiles.filter((file) => file.startsWith(beginning));
    if (files.length === 0) throw new Error(`The site has no file that begins with ${beginning}`);
    for (const file of files) bytes += gzipSync(readFileSync(join(site, file))).length;
  }
  return bytes;
}

/**
 * @param {string} what
 * @param {number} bytes
 * @param {number} limit
 */
function report(what, bytes, limit) {
  console.log(`${what}: ${Math.round(bytes / 1000)} KB (limit ${limit / 1000} KB)`);
  if (bytes > limit) {
    console.error("That is over the limit. Move code into another part (docs/architecture.md).");
    process.exitCode = 1;
  }
}

report("Up to the first move, gzipped", transfer(["worker"]), FIRST_MOVE_LIMIT);
for (const { name, parts, others } of PAGES) {
  report(name, transfer([...new Set(parts.flatMap(filesOfPart)), ...others]), PAGE_LIMIT);
}
// It comes with an interpreter, at the first Check or Run.
report("The checker, alone", transfer(["check_worker", "sandbox"]) - transfer([]), CHECKER_LIMIT);
report("One-file edition", readFileSync(join(site, "guess-four.html")).length, ONE_FILE_LIMIT);
