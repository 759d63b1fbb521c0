// Runs the real server on loopback, and speaks its protocol.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import WebSocket from "ws";

export const PASSWORD = "correct horse battery";
export const BINARY = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/server");

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Returns the first answer that is truthy. */
export async function until(ask) {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(100);
  }
}

export class Server {
  /** A file of tests may put another kind in its place. */
  static create = () => new Server();

  binary = BINARY;
  env = process.env;
  data = mkdtempSync(join(tmpdir(), "guess-four-"));
  port = 0;
  log = "";
  /** Arguments for the shell's `ulimit`, to apply before it starts. */
  ulimit = "";
  /** For reaching it through a proxy. */
  socketUrl = "";
  socketOptions = {};

  /** One that has not started yet, and is removed when the test ends. */
  static prepare(t) {
    const server = Server.create();
    t.after(() => server.remove());
    return server;
  }

  static run(t, ...flags) {
    return Server.prepare(t).start(...flags);
  }

  get file() {
    return join(this.data, "guess-four.sqlite");
  }

  async storageFlags() {
    return ["--data", this.data];
  }

  /** Gives it the data of a SQLite file in tests/fixtures. */
  async adopt(fixture) {
    copyFileSync(join("tests/fixtures", fixture), this.file);
  }

  /** All of its data, as text. */
  async stored() {
    return readdirSync(this.data).map((name) => readFileSync(join(this.data, name), "latin1")).join();
  }

  async setVersion(version) {
    const bytes = readFileSync(this.file);
    bytes.writeUInt32BE(version, 60);
    writeFileSync(this.file, bytes);
  }

  async replaceInEvents(before, now) {
    writeFileSync(this.file, readFileSync(this.file, "latin1").replaceAll(before, now), "latin1");
  }

  /** For a command that ends by itself. Returns what it prints, or fails with what it logs. */
  async runToEnd(...flags) {
    return (await promisify(execFile)(this.binary, flags, { env: this.env }).catch(({ stderr }) => Promise.reject(new Error(stderr)))).stdout;
  }

  async start(...flags) {
    const all = [this.binary, "--port", String(this.port), ...(await this.storageFlags()), ...flags];
    if (this.ulimit) all.unshift("bash", "-c", `ulimit ${this.ulimit} && exec "$0" "$@"`);
    this.process = spawn(all[0], all.slice(1), { env: this.env });
    this.exited = once(this.process, "close");
    this.process.stderr.on("data", (text) => (this.log += text));
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
    const { value: greeting } = await this.lines.next();
    if (!greeting) throw new Error(await this.exited.then(() => this.log));
    this.url = greeting.match(/http\S+/)[0];
    this.port = new URL(this.url).port;
    return this;
  }

  async command(line) {
    this.process.stdin.write(`${line}\r\n`);
    return (await this.lines.next()).value;
  }

  /** Waits for the log to match, and returns the match. */
  async logged(pattern) {
    while (!pattern.test(this.log)) await once(this.process.stderr, "data");
    return this.log.match(pattern);
  }

  async kill(signal = "SIGKILL") {
    this.process.kill(signal);
    return (await this.exited)[0];
  }

  async remove() {
    if (this.process) await this.kill();
    rmSync(this.data, { recursive: true });
  }

  async connect(options) {
    const url = this.socketUrl || `ws://127.0.0.1:${this.port}/ws`;
    const client = new Client(new WebSocket(url, { ...this.socketOptions, ...options }));
    await once(client.socket, "open");
    return client.send({ hello: { protocol: 1 } });
  }

  async signUp(username) {
    const client = (await this.connect()).send({ sign_up: { username, password: PASSWORD } });
    return Object.assign(client, { username, token: (await client.next("signed_in")).token });
  }

  async resume({ username, token }) {
    return Object.assign((await this.connect()).send({ resume: { token } }), { username, token });
  }
}

class Client {
  inbox = [];
  wake = () => {};

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (text) => {
      const reply = JSON.parse(text);
      this.inbox.push(typeof reply === "string" ? [reply, {}] : Object.entries(reply)[0]);
      this.wake();
    });
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => socket.on("close", resolve)).then(() => this.wake());
  }

  send(request) {
    this.socket.send(JSON.stringify(request));
    return this;
  }

  /** Takes the first reply of this kind that passes, and fails if the connection ends first. */
  async next(kind, passes = () => true) {
    for (;;) {
      const index = this.inbox.findIndex(([each, body]) => each === kind && passes(body));
      if (index >= 0) return this.inbox.splice(index, 1)[0][1];
      if (this.socket.readyState === WebSocket.CLOSED) throw Object.assign(new Error(`closed before ${kind}: ${JSON.stringify(this.inbox)}`), { closed: true });
      await new Promise((resolve) => (this.wake = resolve));
    }
  }

  async refusal(request) {
    return (await this.send(request).next("refused")).why;
  }

  /** Waits until all that it has sent has been handled. */
  async settled() {
    await this.send("ping").next("pong");
    return this;
  }

  move(game, number, move) {
    return this.send({ play: { game, act: { move: { number, move } } } });
  }
}

/** Returns the game, and its two players as White and Black. */
export async function pair(one, other) {
  one.send({ challenge: { username: other.username } });
  await other.next("lobby", ({ challengers }) => challengers.includes(one.username));
  one.inbox = [];
  other.inbox = [];
  other.send({ challenge: { username: one.username } });
  const [{ game, side }] = await Promise.all([one.next("game"), other.next("game")]);
  return side === "white" ? [game, one, other] : [game, other, one];
}
