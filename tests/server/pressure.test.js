// The server when it is short of something, or its data is not as it left it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

import { Server, pair } from "./support.js";

/** Unlike fetch, it leaves the body as it was sent. */
async function download(url, options) {
  const [response] = await once(get(url, { agent: false, ...options }), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

/** "welcome", or the reason for the goodbye. */
async function greeting(client) {
  return client.next("welcome").then(
    () => "welcome",
    async () => (await client.next("goodbye")).why,
  );
}

test("the site is compressed for a browser that can take it", async (t) => {
  const server = await Server.run(t);
  for (const name of ["index.html", "chess_worker_bg.wasm"]) {
    const plain = await download(server.url + name);
    const zipped = await download(server.url + name, { headers: { "accept-encoding": "gzip" } });
    assert.equal(zipped.headers["content-encoding"], "gzip");
    assert.equal(zipped.headers["content-type"], plain.headers["content-type"]);
    assert.ok(gunzipSync(zipped.body).equals(plain.body));
    assert.ok(zipped.body.length < plain.body.length / 2, name);
  }
});

test("a low limit on open files is raised, where the system allows it", async (t) => {
  const server = Server.prepare(t);
  server.ulimit = "-S -n 256";
  await server.start();
  for (let count = 0; count < 300; count += 1) assert.equal(await greeting(await server.connect()), "welcome");
});

test("with only 256 open files it says how many fit, tells the rest, and still serves the site", async (t) => {
  const server = Server.prepare(t);
  server.ulimit = "-n 256";
  await server.start();
  const clients = await Promise.all(Array.from({ length: 300 }, () => server.connect()));
  const greetings = await Promise.all(clients.map(greeting));
  const room = Number((await server.logged(/room for (\d+) players, not 1000/))[1]);
  assert.ok(room > 100);
  assert.equal(greetings.filter((each) => each === "welcome").length, room);
  assert.equal(greetings.filter((each) => each.includes("full")).length, 300 - room);
  const pages = await Promise.all(Array.from({ length: 100 }, () => fetch(server.url).then((page) => page.text())));
  assert.ok(pages.every((page) => page.includes("guess-four-server")));
  await server.logged(/places for players are taken/);
});

test("idle connections are closed, and a signed-in player's is not", async (t) => {
  const server = await Server.run(t, "--idle-after", "2");
  const player = await server.signUp("Ada");
  const onlooker = await server.connect();
  const beginnings = ["", "GET / HTTP/1.1\r\nHost: loc", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"];
  const closings = beginnings.map((text) => {
    const socket = connect(server.port, "127.0.0.1").resume();
    socket.write(text);
    return once(socket, "close");
  });
  await Promise.all(closings);
  assert.match((await onlooker.next("goodbye")).why, /idle/);
  await player.send("ping").next("pong");
});

const ONE_LOOPBACK_ADDRESS = process.platform !== "linux" && "only Linux has more than one loopback address";

test("one address has only its share of the connections", { skip: ONE_LOOPBACK_ADDRESS }, async (t) => {
  const server = await Server.run(t, "--max-per-address", "2");
  const from = (localAddress, headers) => server.connect({ localAddress, headers });
  const first = await from("127.0.0.2");
  assert.equal(await greeting(await from("127.0.0.2")), "welcome");
  assert.match(await greeting(await from("127.0.0.2", { "x-forwarded-for": "127.0.0.9" })), /from your network/);
  assert.equal(await greeting(await from("127.0.0.3")), "welcome");
  first.socket.close();
  while ((await greeting(await from("127.0.0.2"))) !== "welcome") await sleep(50);

  for (let count = 0; count < 12; count += 1) {
    const socket = connect({ port: server.port, host: "127.0.0.1", localAddress: "127.0.0.4" });
    t.after(() => socket.destroy());
    await once(socket, "connect");
  }
  await assert.rejects(download(server.url, { localAddress: "127.0.0.4" }), /hang up|ECONNRESET/);
  assert.equal((await download(server.url, { localAddress: "127.0.0.5" })).status, 200);
});

const DAMAGE = {
  "an illegal move": ['"move":"e2e4"', '"move":"e2e5"'],
  "an event that cannot be read": ['"san":"e4"', '"san":!e4"'],
};

for (const [kind, [sound, damaged]] of Object.entries(DAMAGE)) {
  test(`${kind} in the database costs one game, and its players can start another`, async (t) => {
    const server = await Server.run(t);
    const [id, white, black] = await pair(await server.signUp("Ada"), await server.signUp("Bo"));
    await white.move(id, 0, "e2e4").next("event", ({ number }) => number === 2);
    await server.kill("SIGTERM");
    await server.replaceInEvents(sound, damaged);

    await server.start();
    const players = [await server.resume(white), await server.resume(black)];
    for (const player of players) assert.match((await player.next("refused")).why, /damaged/);
    await server.logged(/a stored game is damaged/);
    const [next, mover] = await pair(...players);
    assert.equal((await mover.move(next, 0, "d2d4").next("event", ({ number }) => number === 2)).event.update.plies[0].san, "d4");
  });
}
