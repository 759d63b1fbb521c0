// The sandbox in a Node process, for tests in Rust. It answers each line of its input with one line.
import { readSync, writeSync } from "node:fs";

import { readBuilt } from "./build/cache.js";
import { Sandbox } from "./sandbox.js";

const [INPUT, OUTPUT] = [0, 1];
const NEWLINE = 10;

/**
 * Node's streams would take longer over a line than most calls do.
 * @param {() => number} transfer Reads or writes, and gives the number of bytes.
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF" || code === "EPIPE") process.exit();
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function* lines() {
  const buffer = Buffer.alloc(65_536);
  let unread = Buffer.alloc(0);
  for (;;) {
    const end = unread.indexOf(NEWLINE);
    if (end >= 0) {
      yield unread.toString("utf8", 0, end);
      unread = unread.subarray(end + 1);
    } else {
      const length = whenReady(() => readSync(INPUT, buffer));
      if (length === 0) return;
      unread = Buffer.concat([unread, buffer.subarray(0, length)]);
    }
  }
}

const sandbox = new Sandbox(readBuilt);
for (const line of lines()) {
  const language = line.includes('"open"') && JSON.parse(line).open?.language;
  if (language) await sandbox.load(language);
  const reply = Buffer.from(`${sandbox.ask(line)}\n`);
  for (let sent = 0; sent < reply.length;) sent += whenReady(() => writeSync(OUTPUT, reply, sent));
}
