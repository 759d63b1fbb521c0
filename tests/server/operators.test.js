import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { assertHasVersion3Fixture } from "./fixture.js";
import { BINARY, PASSWORD, Server, pair, until } from "./support.js";

test("it listens on loopback, serves the site, documents its flags and exits cleanly with no console", async (t) => {
  const server = await Server.run(t);
  server.process.stdin.end();
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  assert.match(await (await fetch(server.url)).text(), /guess-four-server/);
  assert.equal((await fetch(`${server.url}missing.js`)).status, 404);
  assert.equal(await (await fetch(`${server.url}health`)).text(), "ok");
  assert.match(String(execFileSync(BINARY, ["--help"])), /--address.*--port.*--data.*--allow-origin.*--max-connections.*default: 1000/s);
  const client = await server.signUp("Ada");
  assert.equal(await server.kill("SIGTERM"), 0);
  assert.deepEqual(await client.next("goodbye"), { why: "The server is shutting down.", retry: true });
});

test("the console's commands", async (t) => {
  const server = await Server.run(t);
  const client = await server.signUp("Ada");
  assert.equal(await server.command(" #GetPort "), `Port ${server.port}`);
  assert.match(await server.command("#stop"), /Stopped/);
  await assert.rejects(server.connect(), /ECONNREFUSED/);
  await client.send("ping").next("pong");
  assert.match(await server.command("#setport 0"), /only while the server is closed/);
  assert.match(await server.command("#close"), /Closed/);
  await client.closed;
  assert.match(await server.command("#setport many"), /a number/);
  assert.match(await server.command("#setport 0"), /Port 0/);
  server.port = (await server.command("#start")).match(/:(\d+)\//)[1];
  await (await server.resume(client)).next("account");
  assert.match(await server.command("help"), /Unknown command/);
  server.process.stdin.write(Buffer.from("café ", "latin1"));
  assert.match(await server.command("#stop"), /Unknown command/);
  assert.equal(await server.command("#getport"), `Port ${server.port}`);
  assert.match(await server.command("#pool"), /alone on SQLite, with 1 player|The pool has 1 server/);
  await server.command("#quit");
  assert.equal((await server.exited)[0], 0);
});

test("origins, the connection limit and the protocol version are enforced", async (t) => {
  const server = await Server.run(t, "--max-connections", "2", "--allow-origin", "https://Club.example/games/");
  for (const origin of ["https://other.example", "http://club.example", "null"]) await assert.rejects(server.connect({ origin }), /403/);
  const [first] = await Promise.all(["https://club.example", server.url.slice(0, -1)].map((origin) => server.connect({ origin })));
  assert.match((await (await server.connect()).next("goodbye")).why, /full/);
  assert.match((await first.send({ hello: { protocol: 2 } }).next("goodbye")).why, /protocol 1/);
});

test("a version 1 database opens whole, and a newer one is left alone", async (t) => {
  const server = Server.prepare(t);
  await server.adopt("server-v1.sqlite");
  const ada = (await (await server.start()).connect()).send({ sign_in: { username: "Ada", password: PASSWORD } });
  assert.deepEqual(await ada.next("top_scores"), [["Ada", 300]]);
  assert.deepEqual(await ada.next("account"), { username: "Ada", favourites: ["tokens", "blocks"], statistics: [{ opponent: "Bo", wins: 1, losses: 0, draws: 0, resignations: 0 }] });
  assert.equal((await ada.next("event", ({ number }) => number === 2)).event.update.plies[0].san, "e4");
  assert.equal((await ada.next("event", ({ number }) => number === 3)).event.chat.text, "Good luck");
  await server.kill("SIGTERM");
  await server.setVersion(99);
  const newer = await server.stored();
  await assert.rejects(server.start(), /newer version/);
  assert.ok((await server.stored()) === newer);
});

test("version 1 accounts whose names are now the same each keep their own", async (t) => {
  const server = Server.prepare(t);
  await server.adopt("server-v1-similar-names.sqlite");
  await server.start();
  for (const [typed, username] of [["X2", "x2"], ["X²", "x²"], ["ZOE\u0308", "Zoë"]]) {
    const client = (await server.connect()).send({ sign_in: { username: typed, password: PASSWORD } });
    assert.equal((await client.next("account")).username, username);
  }
});

test("a version 2 database opens whole", async (t) => {
  const server = Server.prepare(t);
  await server.adopt("server-v2.sqlite");
  const client = (await (await server.start()).connect()).send({ sign_in: { username: "प्रिया", password: PASSWORD } });
  assert.equal((await client.next("account")).statistics[0].opponent, "Bo");
  assert.deepEqual(await client.next("finished"), { game: 1, time: Date.UTC(2026, 11, 1) });
});

test("a version 3 database opens whole", async (t) => {
  const server = Server.prepare(t);
  await server.adopt("server-v3.sqlite");
  await assertHasVersion3Fixture(await server.start());
});

test("20 kills under load lose no acknowledged move, account or score", async (t) => {
  const server = await Server.run(t);
  const accounts = [];
  const moves = new Map();
  const scores = new Map();
  const signUp = async () => {
    const client = await server.signUp(`player${Math.random().toString(36).slice(2, 12)}`);
    accounts.push(client);
    return client;
  };
  const playChess = async () => {
    const [game, ...players] = await pair(await signUp(), await signUp());
    moves.set(players[0], []);
    for (let number = 0; ; number += 1) {
      const mover = players[number % 2];
      const { legal } = (await mover.next("event", (event) => event.number === number + 1)).event.update;
      if (legal.length === 0) return;
      const { event } = await mover.move(game, number, legal[(number * 7) % legal.length]).next("event", (event) => event.number === number + 2);
      moves.get(players[0]).push(event.update.plies[0].move);
      await sleep(15);
    }
  };
  const playMemory = async () => {
    const client = (await signUp()).send({ start_memory: { pads: "4", difficulty: "hard" } });
    const { flash } = await client.next("memory", (message) => message.flash);
    const { repeat } = await client.next("memory", (message) => message.repeat?.showing);
    const { verdict } = await client.send({ memory: { press: { showing: repeat.showing, pad: flash.pad } } }).next("memory", (message) => message.verdict);
    scores.set(client.username, verdict.score);
  };
  const movesMade = () => [...moves.values()].flat().length;
  for (let kill = 0; kill < 20; kill += 1) {
    const load = Promise.allSettled([playChess(), playChess(), sleep(300 + kill * 20).then(signUp)]);
    const enough = movesMade() + 11 + kill;
    await Promise.all([kill % 4 === 0 && playMemory(), until(() => movesMade() >= enough)]);
    await server.kill();
    for (const { reason } of await load) assert.ok(!reason || reason.closed || /ECONN|hang up/.test(reason.message), reason);
    await server.start();
  }
  for (const account of accounts) {
    const client = await server.resume(account);
    assert.equal((await client.next("account")).username, account.username);
    await client.send("ping").next("pong");
    const kept = client.inbox.flatMap(([, body]) => body.event?.update?.plies ?? []).map((ply) => ply.move);
    assert.deepEqual(kept.slice(0, moves.get(account)?.length ?? 0), moves.get(account) ?? []);
    assert.deepEqual(new Map(await client.next("top_scores")), scores);
    client.socket.close();
  }
});
