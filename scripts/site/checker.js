// Writes all that the checker needs beside its two programs in Rust: node scripts/site/checker.js COURSE-FOLDER FOLDER
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { FILES } from "../../src/sandbox/files.js";
import { smallestGzip } from "./gzip.js";
import { writeSandboxFiles } from "./sandbox.js";
import { bundleCommandLine, bundleSandbox } from "./scripts.js";

/**
 * @param {string[]} paths
 * @returns {string}
 */
export function checksum(paths) {
  const hash = createHash("sha256");
  for (const path of paths) hash.update(readFileSync(path));
  return String(hash.digest().readUInt32BE());
}

/**
 * @param {string} course The folder of the exercises as students get them.
 * @param {string} site
 * @returns {Promise<Record<string, {address: string, bytes: number}>>} The interpreters' files, by their names.
 */
export async function writeChecker(course, site) {
  bundleSandbox(site);
  await writeSandboxFiles(site);
  for (const name of readdirSync(course)) copyFileSync(join(course, name), join(site, `course-${name}`));

  /** @type {Record<string, {address: string, bytes: number}>} */
  const interpreterFiles = {};
  for (const name of Object.values(FILES).flat()) {
    // Few hosts would compress these. With .gz for an extension, some would have the browser unpack them.
    const address = `${name.replace(".", "-")}-${checksum([join(site, name)])}.bin`;
    writeFileSync(join(site, address), smallestGzip(readFileSync(join(site, name))));
    rmSync(join(site, name));
    interpreterFiles[name] = { address, bytes: statSync(join(site, address)).size };
  }
  bundleCommandLine(site, interpreterFiles);
  return interpreterFiles;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await writeChecker(process.argv[2], process.argv[3]);
