import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PASSWORD, Server, pair, until } from "./support.js";

async function game(t, ...flags) {
  const server = await Server.run(t, ...flags);
  return [server, ...(await pair(await server.signUp("Ada"), await server.signUp("Bo")))];
}

const ending = async (client, id) => (await client.next("event", ({ game, event }) => game === id && event.update?.ending)).event.update.ending;

test("names are unique whatever their case, and no secret is stored or logged in the clear", async (t) => {
  const server = await Server.run(t);
  const { token } = await server.signUp("Zoë Straße");
  const other = await server.connect();
  assert.match(await other.refusal({ sign_up: { username: " ZOË  STRASSE ", password: PASSWORD } }), /taken/);
  assert.match(await other.refusal({ sign_up: { username: "<b>", password: PASSWORD } }), /A username has/);
  assert.match(await other.refusal({ sign_up: { username: "Cy", password: "short" } }), /8 to 200/);
  assert.match(await other.refusal("seek"), /Sign in first/);
  assert.match(await other.refusal({ sign_in: { password: PASSWORD } }), /not in the protocol/);
  assert.equal((await other.send({ sign_in: { username: "zoë straße", password: PASSWORD } }).next("account")).username, "Zoë Straße");
  const stored = await server.stored();
  assert.match(stored, /\$argon2id\$/);
  assert.ok(![PASSWORD, token].some((secret) => (stored + server.log).includes(secret)));
});

test("a name may be in any script, and is one name however it is typed", async (t) => {
  const server = await Server.run(t);
  const other = await server.connect();
  const spellings = [
    ["Zoe\u0308", "ZOË"],
    ["प्रिया", " प्रिया "],
    ["น้ำฝน", "น้ําฝน"],
    ["علی\u200cرضا", "علیرضا"],
    ["민준", "민준".normalize("NFD")],
    ["ジョン・ドゥ", "ｼﾞｮﾝ･ﾄﾞｩ"],
    ["Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"],
    ["İpek", "ipek"],
    ["O’Brien", "o'brien"],
  ];
  for (const [first, second] of spellings) {
    const client = await server.connect();
    assert.equal((await client.send({ sign_up: { username: first, password: PASSWORD } }).next("account")).username, first.normalize());
    assert.match(await other.refusal({ sign_up: { username: second, password: PASSWORD } }), /taken/, second);
  }
  for (const username of ["\u200d\u200d", "\u0308\u0308", "a\u202eb", "a\u0000b"]) {
    assert.match(await other.refusal({ sign_up: { username, password: PASSWORD } }), /A username has/);
  }
});

test("a player who returns is told when the game really ended", async (t) => {
  const [server, id, white, black] = await game(t);
  const before = Date.now();
  const finished = await white.send({ play: { game: id, act: "resign" } }).next("finished");
  // PostgreSQL rounds to the nearest millisecond.
  assert.ok(before - 1 <= finished.time && finished.time <= Date.now() + 1);
  await server.kill();
  await server.start();
  assert.deepEqual(await (await server.resume(black)).next("finished"), finished);
});

test("a token ends with signing out, and with time", async (t) => {
  const server = await Server.run(t, "--sign-in-lasts", "3");
  const ada = await server.signUp("Ada");
  await ada.send("sign_out").next("signed_out");
  const bo = await server.signUp("Bo");
  await (await server.resume(ada)).next("signed_out");
  await bo.next("signed_out");
  assert.match((await (await server.resume(bo)).next("refused")).why, /expired/);
});

test("failed sign-ins lock one name, while a whole class signs in beside it", async (t) => {
  const server = await Server.run(t);
  const names = Array.from({ length: 60 }, (_, index) => `pupil${index}`);
  await Promise.all(["Ada", ...names].map((name) => server.signUp(name)));
  const guesser = await server.connect();
  for (let tries = 0; tries < 10; tries += 1) assert.match(await guesser.refusal({ sign_in: { username: "ada", password: "wrong" } }), /is wrong/);
  assert.match(await guesser.refusal({ sign_in: { username: "ADA", password: PASSWORD } }), /Too many failed sign-ins/);
  for (let tries = 0; tries < 20; tries += 1) assert.match(await guesser.refusal({ sign_in: { username: "nobody", password: "wrong" } }), /is wrong/);
  const accounts = await Promise.all(names.map(async (username) => (await server.connect()).send({ sign_in: { username, password: PASSWORD } }).next("account")));
  assert.deepEqual(accounts.map(({ username }) => username), names);
});

test("an old move number resyncs, and an illegal or out-of-turn move disconnects", async (t) => {
  const [server, id, white, black] = await game(t);
  await white.move(id, 0, "e2e4").next("event", ({ number }) => number === 2);
  assert.equal((await white.move(id, 0, "e2e4").next("game")).after, 0);
  for (const [client, move, why] of [[white, "d2d4", /not White’s turn/], [black, "e7e4", /illegal/]]) {
    const goodbye = await client.move(id, 1, move).next("goodbye");
    assert.ok(why.test(goodbye.why) && goodbye.retry === false);
    await client.closed;
  }
  const back = await server.resume(black);
  assert.equal((await back.move(id, 1, "e7e5").next("event", ({ number }) => number === 3)).event.update.plies[0].san, "e5");
});

test("nobody can move in, chat in or read another's game", async (t) => {
  const [server, id, white] = await game(t);
  const stranger = await server.signUp("Cy");
  await white.send({ chat: { game: id, text: "private" } }).next("event", ({ event }) => event.chat);
  for (const request of [{ play: { game: id, act: "resign" } }, { chat: { game: id, text: "hi" } }, { sync: { game: id, after: 0 } }, { claim: { game: id } }]) {
    assert.match(await stranger.refusal(request), /not your game/);
  }
  assert.ok(!stranger.inbox.some(([kind]) => kind === "event"));
});

test("resignations, draws and claims reach the statistics, which follow the account", async (t) => {
  const [server, first, loser, winner] = await game(t, "--claim-after", "2");
  assert.deepEqual(await ending(loser.send({ play: { game: first, act: "resign" } }), first), { winner: "black", reason: "resignation" });
  const [second] = await pair(loser, winner);
  [loser, winner].forEach((client) => client.send({ play: { game: second, act: "offer_draw" } }));
  assert.equal((await ending(winner, second)).reason, "agreement");
  const [third] = await pair(loser, winner);
  assert.match(await winner.refusal({ claim: { game: third } }), /is here/);
  await loser.send({ set_pieces: { favourites: ["tokens", "blocks"] } }).next("account", ({ favourites }) => favourites[0]);
  loser.socket.close();
  const { claim_in } = await winner.next("presence", (presence) => presence.claim_in !== null);
  assert.ok(claim_in <= 2);
  await until(async () => (await winner.send({ sync: { game: third, after: 1 } }).next("presence")).claim_in === 0);
  assert.equal((await ending(winner.send({ claim: { game: third } }), third)).reason, "abandonment");
  const statistics = [{ opponent: winner.username, wins: 0, losses: 2, draws: 1, resignations: 1 }];
  assert.deepEqual(await (await server.resume(loser)).next("account"), { username: loser.username, favourites: ["tokens", "blocks"], statistics });
});

test("an outage for both players lets neither claim the game on their return", async (t) => {
  const [server, id, white] = await game(t, "--claim-after", "3");
  await server.command("#close");
  await sleep(3100);
  await server.command("#start");
  assert.match(await (await server.resume(white)).refusal({ claim: { game: id } }), /You can claim the game in/);
});

test("every finished game can be fetched, a few at a time, and only by its players", async (t) => {
  const server = await Server.run(t);
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => server.signUp(name)));
  const played = [];
  while (played.length < 12) {
    const [id, white, black] = await pair(ada, played.length === 5 ? cy : bo);
    await white.move(id, 0, "e2e4").settled();
    const { time } = await black.send({ play: { game: id, act: "resign" } }).next("finished", (finished) => finished.game === id);
    const [side, { username: opponent }] = white === ada ? ["white", black] : ["black", white];
    played.push({ game: id, side, opponent, moves: ["e2e4"], ending: { winner: "white", reason: "resignation" }, time });
    await ending(white, id);
  }
  await pair(ada, bo);
  const back = await server.resume(ada);
  await back.next("has_past_games");
  const fetch = (client, after) => client.send({ past_games: { after } }).next("past_games");
  assert.deepEqual([await fetch(back, 0), await fetch(back, 10), await fetch(back, 12)], [played.slice(0, 10), played.slice(10), []]);
  assert.deepEqual((await fetch(cy, 0)).map((past) => past.game), [6]);
  assert.match(await (await server.connect()).refusal({ past_games: { after: 0 } }), /Sign in first/);
});

test("a NUL in any text troubles nobody", async (t) => {
  const [, id, white, black] = await game(t);
  assert.match(await white.refusal({ challenge: { username: "A\0da" } }), /Nobody/);
  assert.match(await white.refusal({ sign_in: { username: "\0", password: "\0" } }), /is wrong/);
  white.send({ set_pieces: { favourites: ["\0", ""] } }).send({ chat: { game: id, text: "a\0b" } });
  assert.equal((await black.next("event", ({ event }) => event.chat)).event.chat.text, "a b");
});

test("a player who has used up their remarks silences nobody else, and can still accept a draw", async (t) => {
  const [server, id, white, black] = await game(t);
  let talker;
  // A new connection for each hundred, to stay under the rate limit.
  for (let lines = 100; lines <= 500; lines += 100) {
    talker = await server.resume(white);
    for (let count = 0; count < 100; count += 1) talker.send({ chat: { game: id, text: "hi" } });
    await talker.next("event", ({ number }) => number === lines + 1);
  }
  assert.match(await talker.refusal({ play: { game: id, act: "offer_draw" } }), /at most 500/);
  await black.send({ play: { game: id, act: "offer_draw" } }).next("event", ({ event }) => event.update?.offer);
  assert.equal((await ending(talker.send({ play: { game: id, act: "offer_draw" } }), id)).reason, "agreement");
});

test("Memory on the server can be paused", async (t) => {
  const client = await (await Server.run(t)).signUp("Ada");
  client.send({ start_memory: { pads: "4", difficulty: "hard" } }).send({ pause_memory: { paused: true } });
  await sleep(1200);
  assert.deepEqual(client.inbox.filter(([kind]) => kind === "memory").map(([, message]) => Object.keys(message)[0]), ["watch"]);
  await client.send({ pause_memory: { paused: false } }).next("memory", (message) => message.flash);
});

test("too long a chat line, too large a message and a flood are each refused clearly", async (t) => {
  const [server, id, white, black] = await game(t);
  assert.match(await white.refusal({ chat: { game: id, text: "é".repeat(501) } }), /500 characters/);
  assert.match((await white.send({ chat: { game: id, text: "x".repeat(9000) } }).next("goodbye")).why, /8192 bytes/);
  for (let count = 0; count < 2000; count += 1) black.send("ping");
  assert.match((await black.next("goodbye")).why, /Too many messages/);
  await (await server.connect()).next("welcome");
});

test("a client that stops reading is cut off, and its opponent plays on", async (t) => {
  const [, id, white, black] = await game(t);
  for (let count = 0; count < 100; count += 1) white.send({ chat: { game: id, text: "😀".repeat(500) } });
  await white.next("event", ({ number }) => number === 101);
  black.socket.pause();
  const asking = setInterval(() => black.send({ sync: { game: id, after: 0 } }), 50);
  t.after(() => clearInterval(asking));
  await white.next("presence", (presence) => presence.claim_in !== null);
  assert.equal((await white.move(id, 0, "e2e4").next("event", ({ number }) => number === 102)).event.update.plies[0].san, "e4");
});

test("a game of Memory goes on at its level after a crash, and its seed stays secret", async (t) => {
  const server = await Server.run(t);
  const ada = (await server.signUp("Ada")).send({ start_memory: { pads: "4", difficulty: "hard" } });
  const { flash } = await ada.next("memory", (message) => message.flash);
  const { repeat } = await ada.next("memory", (message) => message.repeat?.showing);
  await ada.send({ memory: { press: { ...repeat, ...flash } } }).next("memory", (message) => message.verdict?.passed);
  await server.kill();
  await server.start();

  const back = await server.resume(ada);
  const { seed, attempts } = await back.next("memory_interrupted");
  assert.equal(seed, "0");
  assert.deepEqual(attempts.map(({ presses }) => presses), [[flash.pad]]);
  assert.equal((await back.send("resume_memory").next("memory", (message) => message.watch)).watch.level, 2);
  assert.equal((await back.send({ memory: "quit" }).next("memory", (message) => message.over)).over.score, 300);
  assert.match(await back.refusal("resume_memory"), /no longer has/);
});

test("a token can be revoked without signing in, and no other is touched", async (t) => {
  const server = await Server.run(t);
  const first = await server.signUp("Ada");
  const second = (await server.connect()).send({ sign_in: { username: "Ada", password: PASSWORD } });
  const { token } = await second.next("signed_in");
  const stranger = await server.connect();
  await stranger.send({ revoke: { token: first.token } }).send("ping").next("pong");
  await (await server.resume(first)).next("signed_out");
  await second.send("seek").next("lobby", ({ seeking }) => seeking);
  stranger.send({ revoke: { token } });
  await second.next("signed_out");
});
