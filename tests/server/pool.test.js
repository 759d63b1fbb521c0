// A pool whose servers, or whose database, fail.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:https";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { runPool, sharedPostgres } from "./pool.js";
import { NO_CADDY, SERVER_FLAGS, runProxy } from "./proxy.js";
import { PASSWORD, Server, pair, until } from "./support.js";

const postgres = await sharedPostgres();
const numbered = (client, wanted) => client.next("event", ({ number }) => number === wanted);
const chatIn = (events) => events.flatMap(({ event }) => JSON.parse(event).chat?.text ?? []);

/** Ada is on the first server, and Bo on the second. */
async function gameAcross([one, other]) {
  const [ada, bo] = [await one.signUp("Ada"), await other.signUp("Bo")];
  const [id, white] = await pair(ada, bo);
  await white.move(id, 0, "e2e4").settled();
  await Promise.all([numbered(ada, 2), numbered(bo, 2)]);
  return { id, ada, bo };
}

test("servers that start at once on an empty database form one pool, which the console lists", async (t) => {
  const servers = await runPool(t, postgres, 5);
  await servers[0].signUp("Ada");
  const members = await until(async () => {
    const lines = await servers[0].members();
    return servers.every(({ port }) => lines.some((line) => line.includes(`:${port} `))) && lines;
  });
  assert.equal(members.length, 5);
  assert.match(members.join("\n"), new RegExp(`127.0.0.1:${servers[0].port} on 127.0.0.1, 1 player \\(this one\\)`));
  await servers[1].kill("SIGTERM");
  assert.equal((await servers[0].members()).length, 4);
  await servers[2].kill();
  await until(async () => (await servers[0].members()).length === 3);
});

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`after ${signal} a server's players go on elsewhere, and its seekers have left`, async (t) => {
    const [dying, second, third] = await runPool(t, postgres, 3);
    const { id, ada, bo } = await gameAcross([dying, second]);
    await (await dying.signUp("Cy")).send("seek").settled();
    await dying.kill(signal);
    if (signal === "SIGTERM") assert.equal((await ada.next("goodbye")).retry, true);
    await bo.next("presence", ({ claim_in }) => claim_in > 0);
    await (await second.signUp("Di")).send("seek").next("lobby", ({ seeking }) => seeking);

    bo.inbox = [];
    const back = await third.resume(ada);
    const { side } = await back.next("game");
    await bo.next("presence", ({ claim_in }) => claim_in === null);
    (side === "black" ? back : bo).move(id, 1, "e7e5");
    for (const player of [back, bo]) assert.equal((await numbered(player, 3)).event.update.plies[0].san, "e5");
  });
}

test("what a frozen server was sent does no harm when it wakes, and it rejoins", async (t) => {
  const [frozen, other] = await runPool(t, postgres, 2, { frozenAfter: 5 });
  const { id, ada, bo } = await gameAcross([frozen, other]);
  const stayer = await (await frozen.signUp("Cy")).send("seek").settled();
  frozen.process.kill("SIGSTOP");
  ada.send({ chat: { game: id, text: "once" } }).send({ play: { game: id, act: "resign" } });
  await bo.next("presence", ({ claim_in }) => claim_in > 0);
  const back = await (await other.resume(ada)).send({ chat: { game: id, text: "once" } }).settled();

  frozen.process.kill("SIGCONT");
  await ada.closed;
  await until(async () => (await other.members()).length === 2);
  await back.send({ chat: { game: id, text: "still mine" } }).settled();
  assert.deepEqual(chatIn(await other.rows("SELECT event FROM events ORDER BY number")), ["once", "still mine"]);
  assert.deepEqual(await other.rows("SELECT reason FROM games"), [{ reason: null }]);
  assert.equal((await (await other.signUp("Di")).send("seek").next("game")).opponent, "Cy");
  await stayer.next("game");
});

test("a server cannot act for a window that has been replaced, even before it hears of that", async (t) => {
  const [one, other] = await runPool(t, postgres, 2);
  const { id, ada } = await gameAcross([one, other]);
  // No news is sent of this, so only the check before each request can find it.
  await postgres.sql(other.database, "UPDATE seats SET visit = visit + 1 WHERE account = 1");
  assert.match((await ada.send({ play: { game: id, act: "resign" } }).next("goodbye")).why, /another window/);
  assert.deepEqual(await other.rows("SELECT reason FROM games"), [{ reason: null }]);
});

test("an event that comes with no news is not overwritten, and reaches an idle player too", async (t) => {
  const servers = await runPool(t, postgres, 2);
  const { id, ada, bo } = await gameAcross(servers);
  const sneak = (number) => postgres.sql(servers[0].database, `INSERT INTO events VALUES (${id}, ${number}, '{"chat":{"side":"white","text":"psst"}}')`);
  await sneak(3);
  ada.send({ chat: { game: id, text: "hello" } });
  for (const player of [ada, bo]) assert.deepEqual([(await numbered(player, 3)).event.chat.text, (await numbered(player, 4)).event.chat.text], ["psst", "hello"]);
  await sneak(5);
  await Promise.all([numbered(ada, 5), numbered(bo, 5)]);
});

test("while the database is away requests are refused in words, and then all goes on", async (t) => {
  const servers = await runPool(t, postgres, 2);
  const { id, ada, bo } = await gameAcross(servers);
  await (await servers[0].signUp("Cy")).send("seek").settled();
  await postgres.stop();
  try {
    await until(async () => (await servers[0].health()) === 503);
    assert.match(await ada.refusal({ chat: { game: id, text: "lost" } }), /cannot reach its database/);
    const newcomer = await servers[0].connect();
    assert.match(await newcomer.refusal({ sign_in: { username: "Bo", password: PASSWORD } }), /cannot reach its database/);
    assert.equal((await newcomer.send({ resume: { token: bo.token } }).next("goodbye")).retry, true);
    assert.match(await servers[0].command("#pool"), /out of the pool/);
    // This one is not listening when the next line is said.
    await until(async () => (await servers[1].health()) === 503);
    servers[1].process.kill("SIGSTOP");
  } finally {
    await postgres.start();
  }
  await servers[0].healthy();
  await ada.send({ chat: { game: id, text: "missed" } }).settled();
  servers[1].process.kill("SIGCONT");
  assert.equal((await numbered(bo, 3)).event.chat.text, "missed");
  assert.equal((await (await servers[1].signUp("Di")).send("seek").next("game")).opponent, "Cy");
});

test("wrong passwords count in the whole pool, and top scores reach all of it", async (t) => {
  const servers = await runPool(t, postgres, 3);
  const ada = await servers[0].signUp("Ada");
  const guessers = await Promise.all(Array.from({ length: 15 }, (_, index) => servers[index % 3].connect()));
  const answers = await Promise.all(guessers.map((guesser) => guesser.refusal({ sign_in: { username: "Ada", password: "wrong" } })));
  assert.equal(answers.filter((why) => why.includes("is wrong")).length, 10);

  const { flash } = await ada.send({ start_memory: { pads: "4", difficulty: "hard" } }).next("memory", (message) => message.flash);
  const { repeat } = await ada.next("memory", (message) => message.repeat?.showing);
  ada.send({ memory: { press: { ...repeat, ...flash } } });
  for (const guesser of guessers) assert.deepEqual(await guesser.next("top_scores", (scores) => scores.length > 0), [["Ada", 300]]);
});

test("behind the documented Caddy, a game goes on until the last server", { skip: NO_CADDY }, async (t) => {
  const servers = await runPool(t, postgres, 3, { flags: SERVER_FLAGS });
  const { origin, ca } = await runProxy(t, ...servers);
  const balancer = Object.assign(Server.prepare(t), { socketUrl: `${origin.replace("https", "wss")}/ws`, socketOptions: { origin, ca, family: 4 } });
  const [id, ...players] = await pair(await balancer.signUp("Ada"), await balancer.signUp("Bo"));
  for (const [number, move] of ["e2e4", "e7e5"].entries()) {
    await servers[number].kill();
    const back = await Promise.all(players.map((player) => balancer.resume(player)));
    back[number].move(id, number, move);
    assert.equal((await numbered(back[1 - number], number + 2)).event.update.plies[0].move, move);
  }
  await servers[2].kill();
  const [page] = await once(get(origin, { ca, family: 4, agent: false }), "response");
  assert.match(await text(page), /No game server can be reached/);
});
