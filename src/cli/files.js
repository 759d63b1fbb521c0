// The user's files, and the program's own, which lie beside it under the names that they have on the site.
import { readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const HOME = fileURLToPath(new URL(".", import.meta.url));

/** @param {string} name */
export const readShipped = (name) => readFileSync(join(HOME, name));

/** @param {string} path */
function kindOf(path) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Links are not followed, since a student's could lead anywhere.
 * @param {string} folder
 * @returns {string[]} With `/` between folders, in the order of their names.
 */
function filesIn(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    if (entry.isDirectory()) return filesIn(join(folder, entry.name)).map((path) => `${entry.name}/${path}`);
    return entry.isFile() ? [entry.name] : [];
  });
}

export const files = {
  filesIn,
  nameOf: (/** @type {string} */ path) => basename(path),
  resolved: (/** @type {string} */ path) => resolve(kindOf(path) ? realpathSync(path) : path),
  shipped: (/** @type {string} */ name) => join(HOME, name),
  isFile: (/** @type {string} */ path) => kindOf(path)?.isFile() ?? false,
  isFolder: (/** @type {string} */ path) => kindOf(path)?.isDirectory() ?? false,
  sizeOf: (/** @type {string} */ path) => statSync(path).size,
  read: (/** @type {string} */ path) => readFileSync(path),
};
