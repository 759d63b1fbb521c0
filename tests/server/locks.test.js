// Failures in the middle of a transaction. A lock that the test holds stops a server at the right moment.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PooledServer, runPool, sharedPostgres } from "./pool.js";
import { pair, until } from "./support.js";

const postgres = await sharedPostgres();
const numbered = (client, wanted) => client.next("event", ({ number }) => number === wanted);
const SESSIONS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'guess-four'";
const waiter = (server) => until(async () => (await server.rows(`${SESSIONS} AND wait_event_type = 'Lock'`))[0]?.pid);

test("a move whose transaction was lost is not in the server's copy of the game either", async (t) => {
  const [server] = await runPool(t, postgres, 1);
  const [id, ...players] = await pair(await server.signUp("Ada"), await server.signUp("Bo"));
  // A new session must prepare its first INSERT, which is a trip between the ruling and the telling.
  await server.kill();
  await server.start();
  const [white, black] = await Promise.all(players.map(async (player) => (await server.resume(player)).settled()));
  const release = await postgres.hold(server.database, "LOCK TABLE events IN SHARE MODE");
  white.move(id, 0, "e2e4");
  await server.rows(`SELECT pg_terminate_backend(${await waiter(server)})`);
  release();
  for (const player of [white, black]) assert.equal((await player.next("goodbye")).retry, true);
  await server.healthy();
  const back = (await server.resume(white)).move(id, 0, "d2d4");
  assert.equal((await numbered(back, 2)).event.update.plies[0].san, "d4");
});

test("a server that freezes with a lock is put out, and the pool goes on", async (t) => {
  const [frozen] = await runPool(t, postgres, 1, { frozenAfter: 6 });
  const other = new PooledServer(postgres, frozen.database);
  t.after(() => other.remove());
  await other.start();
  const [ada, bo] = [await frozen.signUp("Ada"), await other.signUp("Bo")];
  const [id] = await pair(ada, bo);
  const release = await postgres.hold(frozen.database, "SELECT 1 FROM games FOR UPDATE");
  ada.send({ play: { game: id, act: "resign" } });
  await until(async () => (await frozen.rows(`${SESSIONS} AND wait_event = 'transactionid'`)).length > 0);
  frozen.process.kill("SIGSTOP");
  release();
  assert.equal((await numbered(bo.send({ chat: { game: id, text: "hello" } }), 2)).event.chat.text, "hello");
  frozen.process.kill("SIGCONT");
  await until(async () => (await frozen.members()).length === 2);
  assert.deepEqual(await other.rows("SELECT reason FROM games"), [{ reason: null }]);
});

test("while the pool's lock is held, a stranger is still refused and SIGTERM still hands players on", async (t) => {
  const [server] = await runPool(t, postgres, 1);
  const ada = await server.signUp("Ada");
  const stranger = await server.connect();
  await postgres.sql(server.database, "INSERT INTO attempts VALUES ('old', 1, 0)");
  // The server tidies under that lock every ten seconds, so the test begins just after it has.
  await until(async () => (await server.rows("SELECT 1 FROM attempts WHERE kind = 'old'")).length === 0);
  const release = await postgres.hold(server.database, "SELECT pg_advisory_xact_lock(8044, 0)");
  t.after(release);
  assert.match(await stranger.refusal("seek"), /Sign in first/);
  server.process.kill("SIGTERM");
  assert.match((await ada.next("goodbye")).why, /shutting down/);
});

test("a database that falls silent is given up in words, and taken up again", async (t) => {
  const [server] = await runPool(t, postgres, 1, { frozenAfter: 4 });
  const ada = await server.signUp("Ada");
  const [{ pid }] = await server.rows(SESSIONS);
  process.kill(pid, "SIGSTOP");
  try {
    ada.send("seek");
    const words = await ada.next("refused").catch(() => ada.next("goodbye"));
    assert.match(words.why, /cannot reach its database/);
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await server.healthy();
  await (await server.resume(ada)).send("seek").next("lobby", ({ seeking }) => seeking);
});
