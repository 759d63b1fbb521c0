// @ts-check
// Many games at once, each at a move a second: on one server, and then on a pool of three. The load, the
// servers and PostgreSQL all run on this machine.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { PooledServer } from "../tests/server/pool.js";
import { Postgres } from "../tests/server/postgres.js";
import { Server, pair } from "../tests/server/support.js";
import { percentile, report } from "./common.js";

const { values: options } = parseArgs({
  options: { games: { type: "string", default: "1000" }, seconds: { type: "string", default: "30" }, against: { type: "string" } },
});
const [GAMES, SECONDS] = [Number(options.games), Number(options.seconds)];
if (!(GAMES >= 1 && SECONDS >= 1)) throw new Error("--games and --seconds each take a number of at least 1");
const ROOM = ["--max-connections", String(2 * GAMES)];

/**
 * In a pool, the two players of a game are always on different servers.
 * @param {Server[]} servers
 * @returns {Promise<any[][]>} Each game's number, and its White and Black.
 */
async function startGames(servers) {
  const games = [];
  while (games.length < GAMES) {
    const signUps = ["a", "b"].map((side, index) => servers[(games.length + index) % servers.length].signUp(side + games.length));
    const [one, other] = await Promise.all(signUps);
    games.push(await pair(one, other));
  }
  return games;
}

/**
 * @param {any[][]} games
 * @returns {Promise<number[]>} The milliseconds from each move to the opponent.
 */
async function play(games) {
  /** @type {number[]} */
  const delays = [];
  const began = performance.now() + 1000;
  /** @type {(table: any[], index: number) => Promise<void>} */
  const playOne = async ([game, ...players], index) => {
    let { legal } = (await players[0].next("event")).event.update;
    for (let number = 0; number < SECONDS && legal.length > 0; number += 1) {
      await sleep(began + 1000 * (number + index / GAMES) - performance.now());
      const [mover, opponent, sent] = [players[number % 2], players[1 - (number % 2)], performance.now()];
      mover.move(game, number, legal[Math.floor(Math.random() * legal.length)]).inbox = [];
      ({ legal } = (await opponent.next("event", (/** @type {any} */ event) => event.number === number + 2)).event.update);
      delays.push(performance.now() - sent);
    }
  };
  await Promise.all(games.map(playOne));
  return delays;
}

/**
 * @param {string} name
 * @param {Server[]} servers
 * @param {number} limit In milliseconds.
 * @returns {Promise<number[]>} The median delay, and the 99th percentile.
 */
async function measure(name, servers, limit) {
  console.log(`${name}: signing up ${2 * GAMES} players…`);
  let mostKilobytes = 0;
  const weigh = () => {
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", servers.map((server) => server.process?.pid).join()], { encoding: "utf8" });
    mostKilobytes = Math.max(mostKilobytes, ...sizes.trim().split(/\s+/).map(Number));
  };
  try {
    await Promise.all(servers.map((server) => server.start(...ROOM)));
    const weighing = setInterval(weigh, 200);
    // Weighing holds up this process, so during play it would count as delay.
    const games = await startGames(servers).finally(() => clearInterval(weighing));
    const delays = await play(games);
    weigh();
    const figures = [percentile(delays, 0.5), percentile(delays, 0.99)];
    report(`  From move to opponent, median of ${delays.length}`, figures[0], "ms", limit);
    report("  From move to opponent, 99th percentile", figures[1], "ms", limit);
    report("  Resident memory of a server, highest reading", mostKilobytes / 1000, "MB", 200);
    return figures;
  } finally {
    await Promise.all(servers.map((server) => server.remove()));
  }
}

/** @type {(name: string, figures: number[], base: number[]) => void} */
function compare(name, figures, base) {
  const [median, tail] = figures.map((figure, index) => (figure / base[index]).toFixed(2));
  console.log(`${name}: ${median} times the median, and ${tail} times the 99th percentile`);
}

const alone = await measure("One server", [new Server()], 50);
if (options.against) {
  const other = await measure("The other program", [Object.assign(new Server(), { binary: options.against })], 50);
  compare("One server, against the other program", alone, other);
}
// With its own settings, PostgreSQL waits for the disk at each commit, as SQLite does.
const postgres = await Postgres.run([]);
try {
  const database = await postgres.createDatabase();
  const servers = [1, 2, 3].map(() => new PooledServer(postgres, database));
  compare("The pool, against one server", await measure("A pool of three", servers, 100), alone);
} finally {
  await postgres.remove();
}
