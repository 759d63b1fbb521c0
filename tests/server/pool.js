// Servers that share a PostgreSQL.
import { after } from "node:test";

import { DATABASE_PASSWORD, Postgres } from "./postgres.js";
import { Server, until } from "./support.js";

/** One for all the tests of a file, each of which makes a database in it. */
export async function sharedPostgres() {
  const postgres = await Postgres.run();
  after(() => postgres.remove());
  return postgres;
}

export class PooledServer extends Server {
  env = { ...process.env, PGPASSWORD: DATABASE_PASSWORD };
  /** So that a busy machine is not taken for a frozen one. */
  frozenAfter = 120;

  constructor(postgres, database) {
    super();
    Object.assign(this, { postgres, database });
  }

  async storageFlags() {
    this.database ??= await this.postgres.createDatabase();
    return ["--database", this.database, "--frozen-after", String(this.frozenAfter)];
  }

  async adopt(fixture) {
    await super.adopt(fixture);
    await this.runToEnd(...(await this.storageFlags()), "--import", this.data);
  }

  /** Without the lines that differ in each dump. */
  stored() {
    return this.postgres.client("pg_dump", this.database).then((dump) => dump.replace(/^\\(un)?restrict .*/gm, ""));
  }

  setVersion(version) {
    return this.postgres.sql(this.database, `UPDATE schema_version SET version = ${version}`);
  }

  replaceInEvents(before, now) {
    return this.postgres.sql(this.database, `UPDATE events SET event = replace(event, '${before}', '${now}')`);
  }

  rows(query) {
    return this.postgres.rows(this.database, query);
  }

  /** What the console says of each server. */
  async members() {
    const count = Number((await this.command("#pool")).match(/has (\d+)/)?.[1] ?? 0);
    const lines = [];
    while (lines.length < count) lines.push((await this.lines.next()).value.trim());
    return lines;
  }

  async health() {
    return (await fetch(`${this.url}health`)).status;
  }

  healthy() {
    return until(async () => (await this.health()) === 200);
  }
}

/** Two servers that pass for one. Each connection goes to the other one than the last. */
export class TwinServers extends PooledServer {
  connections = 0;

  async start(...flags) {
    await super.start(...flags);
    this.twin ??= new PooledServer(this.postgres, this.database);
    await this.twin.start(...flags);
    this.twin.process.stderr.on("data", (text) => (this.log += text));
    return this;
  }

  async command(line) {
    await this.twin.command(line);
    return super.command(line);
  }

  async kill(signal) {
    await this.twin?.kill(signal);
    return super.kill(signal);
  }

  async remove() {
    await this.twin?.remove();
    await super.remove();
  }

  connect(options) {
    this.connections += 1;
    return this.connections % 2 === 0 ? this.twin.connect(options) : super.connect(options);
  }
}

/** Starts them all at the same moment, on an empty database. */
export async function runPool(t, postgres, size, { flags = [], frozenAfter = 120 } = {}) {
  const database = await postgres.createDatabase();
  const servers = Array.from({ length: size }, () => Object.assign(new PooledServer(postgres, database), { frozenAfter }));
  for (const server of servers) t.after(() => server.remove());
  return Promise.all(servers.map((server) => server.start(...flags)));
}
