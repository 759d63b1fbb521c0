// Runs a real PostgreSQL on loopback, in a folder of its own.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";

import { freePort } from "./support.js";

/** It has characters that a URL must encode. */
export const DATABASE_PASSWORD = "open s@same?";
const DEBIAN = "/usr/lib/postgresql";

function programsFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).toSorted((a, b) => b - a) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions.map((version) => join(DEBIAN, version, "bin"))];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (!found) throw new Error("PostgreSQL is not installed. scripts/test installs it.");
  // It may be a link, and the other programs are beside the real one.
  return dirname(realpathSync(join(found, "initdb")));
}

const program = (name) => join(programsFolder(), name);
const idOfNobody = (flag) => Number(execFileSync("id", [flag, "nobody"]));
/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : {};

export class Postgres {
  folder = mkdtempSync(join(tmpdir(), "guess-four-postgres-"));
  databases = 0;

  /** A test cannot cut the power, so by default nothing waits for the disk. */
  static async run(settings = ["fsync=off"]) {
    const postgres = new Postgres();
    if (OWNER.uid) chownSync(postgres.folder, OWNER.uid, OWNER.gid);
    const options = ["--username=games", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"];
    const passwordFile = postgres.write("password", DATABASE_PASSWORD);
    await promisify(execFile)(program("initdb"), [...options, `--pwfile=${passwordFile}`, "data"], { ...OWNER, cwd: postgres.folder });
    postgres.port = await freePort();
    postgres.settings = settings;
    return postgres.start();
  }

  /** Makes a file that only PostgreSQL can read, and returns its path. */
  write(name, content) {
    const path = join(this.folder, name);
    writeFileSync(path, content, { mode: 0o600 });
    if (OWNER.uid) chownSync(path, OWNER.uid, OWNER.gid);
    return path;
  }

  async start() {
    const settings = ["listen_addresses=127.0.0.1", `port=${this.port}`, "unix_socket_directories=", ...this.settings];
    this.process = spawn(program("postgres"), ["-D", "data", ...settings.flatMap((each) => ["-c", each])], { ...OWNER, cwd: this.folder });
    this.exited = once(this.process, "exit");
    this.log = "";
    await new Promise((resolve, reject) => {
      this.process.stderr.on("data", (text) => (this.log += text).includes("ready to accept connections") && resolve());
      this.exited.then(() => reject(new Error(this.log)));
    });
    return this;
  }

  /** SIGINT is a quick but orderly stop. After SIGQUIT it must recover, as after a crash. */
  async stop(signal = "SIGINT") {
    this.process.kill(signal);
    await this.exited;
  }

  async remove() {
    await this.stop("SIGQUIT");
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  /** Runs one of its client programs, and returns what that prints. */
  async client(name, ...flags) {
    const env = { ...process.env, PGPASSWORD: DATABASE_PASSWORD };
    return (await promisify(execFile)(program(name), flags, { env, maxBuffer: Infinity })).stdout;
  }

  url(name) {
    return `postgres://games@127.0.0.1:${this.port}/${name}`;
  }

  /** Returns its URL, which has no password. */
  async createDatabase(options = "") {
    const name = `games${(this.databases += 1)}`;
    await this.sql(this.url("postgres"), `CREATE DATABASE ${name} ${options}`);
    return this.url(name);
  }

  sql(url, sql) {
    return this.client("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--command", sql, url);
  }

  /** Runs it in a transaction that stays open, with its locks. Returns the way to end that. */
  async hold(url, sql) {
    const psql = spawn(program("psql"), ["--no-psqlrc", "--quiet", url], { env: { ...process.env, PGPASSWORD: DATABASE_PASSWORD } });
    psql.stdin.write(`BEGIN; ${sql};\n\\echo held\n`);
    await once(psql.stdout, "data");
    return () => psql.stdin.end();
  }

  async rows(url, query) {
    return JSON.parse(await this.sql(url, `SELECT coalesce(json_agg(each), '[]') FROM (${query}) AS each`));
  }
}
