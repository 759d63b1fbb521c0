// The splitter writes a module for each set of parts that share code, and most of those hold a function or two.
// One request for each would cost more than their bytes, so they travel in a few bundles. src/app/js/parts.js reads them.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const SMALL_BYTES = 1500;
/** Modules share a bundle if the same of these groups need them. So a page gets few that it has no use for. */
const GROUPS = [["homework", "lessons"], ["assigned"], ["handouts", "writing"]];

/**
 * @param {string} split The splitter's folder.
 * @returns {Map<string, string[]>} The parts that need each shared module, as the loader's comments name them.
 */
function usersOfModules(split) {
  const loader = readFileSync(join(split, "__wasm_split.js"), "utf8");
  return new Map([...loader.matchAll(/\/\* ([\w, ]+) \*\/\nconst __(chunk_\d+)/g)].map(([, parts, name]) => [name, parts.split(", ")]));
}

/**
 * @param {Map<string, Buffer>} modules
 * @returns {Buffer} A line of JSON, which gives each module's place in the rest.
 */
function bundle(modules) {
  /** @type {Record<string, [start: number, end: number]>} */
  const places = {};
  let length = 0;
  for (const [name, module] of modules) {
    places[name] = [length, length + module.length];
    length += module.length;
  }
  return Buffer.concat([Buffer.from(`${JSON.stringify(places)}\n`), ...modules.values()]);
}

/**
 * @param {string} split The splitter's folder.
 * @returns {{files: Map<string, Buffer>, bundleOf: number[]}} The parts' files, by their names without an extension.
 * `chunk_N` is a file of its own, or else is in the file `small_B`, where B is `bundleOf[N]`.
 */
export function filesOfParts(split) {
  const users = usersOfModules(split);
  const files = new Map();
  /** @type {Map<number, Map<string, Buffer>>} */
  const bundles = new Map();
  /** @type {number[]} */
  const bundleOf = [];
  for (const file of readdirSync(split).filter((name) => /^(split|chunk)_\w+\.wasm$/.test(name))) {
    const name = file.replace(".wasm", "");
    const module = readFileSync(join(split, file));
    const parts = users.get(name);
    if (name.startsWith("chunk") && !parts) throw new Error(`The loader does not say which parts need ${name}`);
    if (parts && module.length < SMALL_BYTES) {
      const number = GROUPS.reduce((bits, group) => 2 * bits + Number(group.some((part) => parts.includes(part))), 0);
      bundleOf[Number(name.slice("chunk_".length))] = number;
      bundles.set(number, (bundles.get(number) ?? new Map()).set(name, module));
    } else {
      files.set(name, module);
    }
  }
  for (const [number, modules] of bundles) files.set(`small_${number}`, bundle(modules));
  return { files, bundleOf: Array.from(bundleOf, (number) => number ?? 0) };
}
