// Many games over three servers, while those are killed and frozen and the database restarts.
// The seed fixes the faults and their order. Choose another with GUESS_FOUR_SEED.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { Bot } from "./bot.js";
import { runPool, sharedPostgres } from "./pool.js";
import { until } from "./support.js";

const SEED = process.env.GUESS_FOUR_SEED ?? "1";
const [PLAYERS, ROUNDS, EVENTS_BETWEEN_FAULTS] = [12, 3, 80];
const postgres = await sharedPostgres();

function dice(name) {
  let rolls = 0;
  return () => createHash("sha256").update(`${SEED} ${name} ${(rolls += 1)}`).digest().readUInt32BE() / 2 ** 32;
}

async function restart(server, signal) {
  await server.kill(signal);
  await server.start();
}

async function freeze(server, meanwhile) {
  server.process.kill("SIGSTOP");
  await meanwhile();
  server.process.kill("SIGCONT");
}

async function restartDatabase(signal) {
  await postgres.stop(signal);
  await postgres.start();
}

/** Each gets a server, and a way to wait for so many more events. */
const FAULTS = {
  kill: (server) => restart(server, "SIGKILL"),
  stop: (server) => restart(server, "SIGTERM"),
  stall: (server, progress) => freeze(server, () => progress(5)),
  freeze: (server) => freeze(server, () => until(async () => (await server.rows(`SELECT 1 FROM servers WHERE address LIKE '%:${server.port}'`)).length === 0)),
  "cut the session": (server) => server.rows("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objid > 0 ORDER BY objid LIMIT 1"),
  "restart the database": () => restartDatabase("SIGINT"),
  "crash the database": () => restartDatabase("SIGQUIT"),
};

async function storedGames(server) {
  return server.rows(`
    SELECT games.id, white.username AS white, black.username AS black, winner.username AS winner, reason,
      (SELECT json_agg(event::json ORDER BY number) FROM events WHERE game = games.id) AS events
    FROM games JOIN accounts AS white ON white.id = white JOIN accounts AS black ON black.id = black
    LEFT JOIN accounts AS winner ON winner.id = winner ORDER BY games.id`);
}

const gamesOf = ({ account: { username } }, stored) => stored.filter(({ white, black }) => white === username || black === username);
const updatesIn = (events) => events.filter(({ update }) => update);
const total = (statistics, column) => statistics.reduce((sum, rivalry) => sum + rivalry[column], 0);

function assertWasToldTheTruth(bot, stored) {
  const { username } = bot.account;
  const games = gamesOf(bot, stored);
  assert.deepEqual([...bot.games.keys()], games.map(({ id }) => id));
  assert.ok(games.slice(0, -1).every(({ reason }) => reason), "one game at a time");
  for (const game of games) {
    const told = bot.games.get(game.id);
    assert.equal(game[told.side], username);
    // Only a line that was said after the ending may have been missed.
    assert.deepEqual(told.events, game.events.slice(0, told.events.length));
    assert.deepEqual(updatesIn(told.events), updatesIn(game.events));
    const { ending } = updatesIn(game.events).at(-1).update;
    assert.deepEqual([game.reason, game.winner], [ending?.reason ?? null, game[ending?.winner] ?? null]);
  }
  const lines = games.flatMap(({ events }) => events.flatMap(({ chat }) => (chat?.text.startsWith(`${username} `) ? chat.text : [])));
  assert.deepEqual(lines, bot.line && bot.hasSeen(bot.line.text) ? [...bot.said, bot.line.text] : bot.said);
}

test(`through kills, freezes and restarts, what each player is told is what is stored (seed ${SEED})`, async (t) => {
  const servers = await runPool(t, postgres, 3, { frozenAfter: 3 });
  const bots = [];
  while (bots.length < PLAYERS) {
    const account = await servers[bots.length % 3].signUp(`bot${bots.length}`);
    account.socket.close();
    bots.push(new Bot(account, servers, dice(account.username)));
  }
  const setMood = (mood) => bots.forEach((bot) => (bot.mood = mood));
  t.after(() => setMood("done"));
  const running = bots.map((bot) => bot.run().catch((fault) => bot.faults.push(fault)));
  const soundlyUntil = (ask) =>
    until(() => {
      assert.ifError(bots.flatMap(({ faults }) => faults)[0]);
      return ask();
    });
  const eventsTold = () => bots.flatMap((bot) => [...bot.games.values()].flatMap(({ events }) => events)).length;
  const progress = (more) => {
    const enough = eventsTold() + more;
    return soundlyUntil(() => eventsTold() >= enough);
  };

  const random = dice("faults");
  for (let round = 0; round < ROUNDS; round += 1) {
    const shuffled = Object.values(FAULTS).map((fault) => ({ fault, place: random() })).toSorted((a, b) => a.place - b.place);
    for (const { fault } of shuffled) {
      await progress(EVENTS_BETWEEN_FAULTS);
      await fault(servers[Math.floor(random() * servers.length)], progress);
    }
  }

  // Every player must still be able to finish a game, and must then hear the rest without asking for it.
  const latest = Math.max(...bots.map((bot) => bot.latest));
  await soundlyUntil(() => bots.every((bot) => bot.latest > latest));
  setMood("watching");
  const isUpToDate = (bot, stored) => {
    const games = gamesOf(bot, stored);
    const wins = games.filter(({ winner }) => winner === bot.account.username).length;
    return isDeepStrictEqual(bot.games.get(games.at(-1).id)?.events, games.at(-1).events) && total(bot.statistics, "wins") === wins;
  };
  await soundlyUntil(async () => {
    const [before, stored] = [eventsTold(), await storedGames(servers[0])];
    if (!bots.every((bot) => isUpToDate(bot, stored)) || eventsTold() !== before) return false;
    for (const bot of bots) assertWasToldTheTruth(bot, stored);
    t.diagnostic(`${stored.length} games, with ${stored.flatMap(({ events }) => events).length} events`);
    return true;
  });
  setMood("done");
  await Promise.all(running);
  await soundlyUntil(async () => (await servers[0].members()).length === 3);
  assert.doesNotMatch(servers.map(({ log }) => log).join(), /deadlock|duplicate key|panicked|damaged|cannot be read/);
});
