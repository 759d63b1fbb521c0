// The command line, in Node.js: scripts/check runs it, and so does a kit. As the page does, it leaves the thinking to
// a program in Rust, which is main.rs, and the checking to the checker's worker.
import { isMainThread } from "node:worker_threads";

import { Checker, becomeWorker } from "./checker.js";
import { files, readShipped } from "./files.js";
import { readArguments } from "./options.js";

const COULD_NOT_CHECK = 2;

/** What host.rs imports. */
const host = {
  ...files,
  checker: new Checker(),
  print: (/** @type {string} */ text) => process.stdout.write(text),
  warn: (/** @type {string} */ text) => console.error(text),
  now: () => new Date().toISOString(),
};

/** @returns {Promise<number>} The exit status. */
async function run() {
  const json = JSON.stringify(readArguments());
  const program = new Function("host", `${readShipped("cli.js")}; return wasm_bindgen;`)(host);
  program.initSync({ module: readShipped("cli_bg.wasm") });
  return (await program.run(json)) ? 0 : 1;
}

/** @param {unknown} error */
function giveUp(error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = COULD_NOT_CHECK;
  host.checker.end();
}

if (isMainThread) {
  // Node.js would exit with 1, which says that a program has failed.
  process.on("uncaughtException", (error) => {
    giveUp(error);
    process.exit();
  });
  try {
    process.exitCode = await run();
    host.checker.end();
  } catch (error) {
    giveUp(error);
  }
} else {
  becomeWorker();
}
