// Writes the interpreters' files, and the licences that must go with them.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { readBuilt } from "../../src/sandbox/build/cache.js";
import { FILES } from "../../src/sandbox/files.js";

const PACKAGES = ["@jitl/quickjs-wasmfile-release-sync", "acorn", "idb", "prism-code-editor"];

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Pyodide's package comes without its own licence or CPython's. */
function licences() {
  const { version } = JSON.parse(read("../../node_modules/pyodide/package.json"));
  const pyodide = `python.wasm and python.image are made from Pyodide ${version}, by the Pyodide contributors and Mozilla.
Pyodide is subject to the terms of the Mozilla Public License, v. 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/${version}

Pyodide is a build of CPython, whose licence follows. Those of the libraries that CPython incorporates are at
https://docs.python.org/3/license.html

Here its machine code is rewritten to count steps and to mark what it writes, its standard library is trimmed, and
the functions that would reach the host are replaced. The machine code of QuickJS, in javascript.wasm, is rewritten
in the same way. Guess Four's source does all this in src/sandbox.
`;
  const others = PACKAGES.map((name) => `${name}\n\n${read(`../../node_modules/${name}/LICENSE`)}`);
  return [`Guess Four\n\n${read("../../LICENSE")}`, pyodide, `CPython\n\n${read("cpython-licence.txt")}`, ...others].join("\n");
}

/** @param {string} folder */
export async function writeSandboxFiles(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of Object.values(FILES).flat()) writeFileSync(join(folder, name), await readBuilt(name));
  writeFileSync(join(folder, "licences.txt"), licences());
}
