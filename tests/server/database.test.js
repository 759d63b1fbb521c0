// Reaching PostgreSQL, moving into it, and backing it up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHasVersion3Fixture } from "./fixture.js";
import { PooledServer, sharedPostgres } from "./pool.js";
import { DATABASE_PASSWORD } from "./postgres.js";
import { Server, pair } from "./support.js";

const postgres = await sharedPostgres();

function prepare(t, database) {
  const server = new PooledServer(postgres, database);
  t.after(() => server.remove());
  return server;
}

test("the password comes from the URL or the environment, and never reaches the log or the help", async (t) => {
  const database = await postgres.createDatabase();
  const withPassword = (password) => database.replace("games@", `games:${password}@`);
  const server = prepare(t, withPassword(encodeURIComponent(DATABASE_PASSWORD)));
  server.env = { ...process.env, GUESS_FOUR_DATABASE: server.database };
  server.storageFlags = async () => [];
  await (await server.start()).signUp("Ada");
  assert.deepEqual(await server.rows("SELECT username FROM accounts"), [{ username: "Ada" }]);
  assert.doesNotMatch(server.log + (await server.runToEnd("--help")), /same%3F|s@same/);

  const mistakes = [
    [withPassword("hunter2"), /password authentication failed/],
    [withPassword("hunter2@hunter2"), /percent-encode/],
    [`${database}?hunter2=hunter2`, /takes a URL/],
    [withPassword("hunter2").replace("postgres:", "mysql:"), /takes a URL/],
    [`${database}?sslmode=hunter2`, /verify-full or disable/],
    [await postgres.createDatabase("TEMPLATE template0 ENCODING LATIN1"), /must be UTF8/],
  ];
  for (const [url, words] of mistakes) {
    await assert.rejects(prepare(t, url).start(), ({ message }) => words.test(message) && !message.includes("hunter2"));
  }
});

test("TLS is checked against the authority and the name, and never falls back to plain text", async (t) => {
  const database = await postgres.createDatabase();
  await assert.rejects(prepare(t, `${database}?sslmode=require`).start(), /does not support TLS/);

  const file = (name) => join(postgres.folder, name);
  const certify = (name, ...flags) => {
    const key = ["-newkey", "rsa:2048", "-nodes", "-keyout", file(`${name}.key`)];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", file(`${name}.pem`), ...flags], { stdio: "pipe" });
  };
  certify("authority");
  certify("stranger");
  const extensions = ["-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=CA:FALSE"];
  certify("server", "-CA", file("authority.pem"), "-CAkey", file("authority.key"), ...extensions);
  const [certificate, key] = ["pem", "key"].map((kind) => postgres.write(`own.${kind}`, readFileSync(file(`server.${kind}`))));
  postgres.settings.push("ssl=on", `ssl_cert_file=${certificate}`, `ssl_key_file=${key}`);
  await postgres.stop();
  await postgres.start();

  const url = (host, authority) => `${database.replace("127.0.0.1", host)}?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=${file(authority)}`;
  await (await prepare(t, url("localhost", "authority.pem")).start()).signUp("Ada");
  const sessions = "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'guess-four'";
  assert.deepEqual(await postgres.rows(database, sessions), [{ ssl: true }]);
  await assert.rejects(prepare(t, url("localhost", "stranger.pem")).start(), /UnknownIssuer/);
  await assert.rejects(prepare(t, url("127.0.0.1", "authority.pem")).start(), /not valid for name/);
  await assert.rejects(prepare(t, url("localhost", "missing.pem")).start(), /cannot read sslrootcert/);
  // With no sslmode, a host that is not this machine's needs TLS. hostaddr keeps the test on loopback.
  await assert.rejects(prepare(t, `${database.replace("127.0.0.1", "far.invalid")}?hostaddr=127.0.0.1`).start(), /TLS|no authority/);
});

test("a folder moves in whole, with its sign-ins and unfinished games, and is left as it was", async (t) => {
  const old = await Server.run(t);
  const [id, white, black] = await pair(await old.signUp("Ada"), await old.signUp("Bo"));
  await white.move(id, 0, "e2e4").settled();
  const server = prepare(t, await postgres.createDatabase());
  const importing = (folder) => server.runToEnd("--database", server.database, "--import", folder);
  await assert.rejects(importing(old.data), /another server is using it/);
  await assert.rejects(importing(join(old.data, "typo")), /has no guess-four.sqlite/);
  assert.ok(!existsSync(join(old.data, "typo")));
  await old.kill();

  await server.start();
  assert.equal(await importing(old.data), "Imported: accounts 2, sign-ins 2, games 1, events 2.\n");
  const back = await server.resume(black);
  assert.ok((await back.next("presence")).claim_in > 0);
  await back.move(id, 1, "e7e5").next("event", ({ number }) => number === 3);
  assert.equal((await pair(await server.signUp("Cy"), await server.signUp("Di")))[0], id + 1);
  await assert.rejects(importing(old.data), /not empty/);

  const ancient = prepare(t);
  await ancient.adopt("server-v1.sqlite");
  assert.equal(readFileSync(ancient.file).readUInt32BE(60), 1);
});

test("nothing is imported into another program's database", async (t) => {
  const server = prepare(t, await postgres.createDatabase());
  await postgres.sql(server.database, "CREATE TABLE pupils (name TEXT)");
  const before = await server.stored();
  await assert.rejects(server.adopt("server-v2.sqlite"), /not empty \(see its table pupils\)/);
  assert.equal(await server.stored(), before);
});

test("both databases have the same tables and columns, and the import copies them all", async (t) => {
  const server = prepare(t);
  await server.adopt("server-v3.sqlite");
  const columns = await server.rows(`
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name NOT IN ('servers', 'schema_version')`);
  const source = readFileSync("src/server/database/import.rs", "utf8");
  const copied = [...source.matchAll(/\(\s*"(\w+)",\s*"([\w, ]+)",?\s*\)/g)].flatMap(([, table, names]) => names.split(", ").map((name) => `${table}.${name}`));
  assert.deepEqual(copied.toSorted(), columns.map((each) => `${each.table_name}.${each.column_name}`).toSorted());
});

test("a version 3 database opens whole, and so does a backup of it that was made while it ran", async (t) => {
  const server = prepare(t, await postgres.createDatabase());
  await postgres.client("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=tests/fixtures/server-v3.sql", server.database);
  await assertHasVersion3Fixture(await server.start());

  const backup = join(server.data, "backup.dump");
  await postgres.client("pg_dump", "--format=custom", `--file=${backup}`, server.database);
  const restored = prepare(t, await postgres.createDatabase());
  await postgres.client("pg_restore", "--no-owner", `--dbname=${restored.database}`, backup);
  await assertHasVersion3Fixture(await restored.start());
});
