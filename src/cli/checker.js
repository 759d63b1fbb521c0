// Runs the site's own worker, src/sandbox/worker.js, in a thread of Node.js. checker.rs is the other end.
import { on } from "node:events";
import { runInThisContext } from "node:vm";
import { Worker, parentPort } from "node:worker_threads";

import { FILES } from "../sandbox/files.js";
import { readShipped } from "./files.js";

/** @typedef {keyof typeof FILES} Language */

/** Silence is counted in ticks rather than timed, so that a process that was suspended raises no alarm. */
const TICK_MS = 1000;

/** Gives the worker the few globals of a browser's that Node.js lacks. */
export function becomeWorker() {
  const postMessage = (/** @type {object} */ message) => parentPort?.postMessage(message);
  Object.assign(globalThis, { postMessage, onmessage: null, onunhandledrejection: null });
  runInThisContext(`${readShipped("check_worker.js")}\n${readShipped("sandbox.js")}`);
  parentPort?.on("message", (data) => /** @type {Function} */ (globalThis.onmessage)({ data }));
}

/** Serves request after request in one worker, and in a new one after that has been ended. */
export class Checker {
  /** @type {Worker | undefined} */
  worker;
  /** @type {Set<Language>} */
  languages = new Set();
  /** @type {WebAssembly.Module | undefined} */
  module;
  /** @type {AsyncGenerator<string, void> | undefined} */
  messages;

  /**
   * @param {string} build
   * @param {string} request
   * @param {Language[]} languages
   * @param {number} maxSilenceMs
   */
  ask(build, request, languages, maxSilenceMs) {
    const lacking = languages.filter((language) => !this.languages.has(language));
    const files = Object.fromEntries(lacking.flatMap(readInterpreter));
    this.module ??= new WebAssembly.Module(readShipped("check_worker_bg.wasm"));
    this.worker ??= new Worker(new URL(import.meta.url));
    for (const language of lacking) this.languages.add(language);
    this.messages = this.exchange(this.worker, { module: this.module, build, request, languages, files }, maxSilenceMs);
  }

  /** @returns {Promise<string | void>} The next news or the reply, as JSON. Nothing once it is over, or the worker is stuck. */
  async next() {
    return (await this.messages?.next())?.value;
  }

  /**
   * @param {Worker} worker
   * @param {object} order
   * @param {number} maxSilenceMs
   */
  async *exchange(worker, order, maxSilenceMs) {
    const stopper = new AbortController();
    const stop = () => stopper.abort();
    let hasSpoken = false;
    let silentMs = 0;
    const watchdog = setInterval(() => {
      silentMs += TICK_MS;
      if (silentMs > maxSilenceMs) stop();
    }, TICK_MS).unref();
    worker.once("exit", stop);
    worker.postMessage(order);
    try {
      for await (const [message] of on(worker, "message", { signal: stopper.signal })) {
        hasSpoken = true;
        silentMs = 0;
        if ("news" in message || "reply" in message) yield JSON.stringify(message);
        if ("reply" in message) return;
      }
    } catch (error) {
      this.end();
      // Before its first word, none of the program has run, so the fault is not the program's.
      if (!hasSpoken) throw new Error(`The checker did not start. ${error}`);
    } finally {
      clearInterval(watchdog);
      worker.off("exit", stop);
    }
  }

  end() {
    this.worker?.terminate();
    this.worker = undefined;
    this.languages.clear();
  }
}

/**
 * @param {Language} language
 * @returns {[name: string, gzipped: Uint8Array][]}
 */
function readInterpreter(language) {
  try {
    return FILES[language].map((name) => [name, readShipped(INTERPRETER_FILES[name].address)]);
  } catch {
    throw new Error(`This checker cannot run ${language}. A kit has only the languages that its assignment allows.`);
  }
}
