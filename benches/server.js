// @ts-check
// 1,000 games at once, each at a move a second, with the load and the server on one machine.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { Server, pair } from "../tests/server/support.js";
import { percentile, report } from "./common.js";

const [GAMES, SECONDS] = [1000, 30];
const server = await new Server().start("--max-connections", String(2 * GAMES));
let mostKilobytes = 0;
const weigh = () => (mostKilobytes = Math.max(mostKilobytes, Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.process?.pid)]))));
const weighing = setInterval(weigh, 200);

console.log(`Signing up ${2 * GAMES} players…`);
const games = [];
while (games.length < GAMES) {
  const [one, other] = await Promise.all(["a", "b"].map((side) => server.signUp(side + games.length)));
  games.push(await pair(one, other));
}
// Weighing holds up this process, so during play it would count as delay.
clearInterval(weighing);

/** @type {number[]} */
const delays = [];
const began = performance.now() + 1000;
/** @type {(table: any[], index: number) => Promise<void>} */
const play = async ([game, ...players], index) => {
  let { legal } = (await players[0].next("event")).event.update;
  for (let number = 0; number < SECONDS && legal.length > 0; number += 1) {
    await sleep(began + 1000 * (number + index / GAMES) - performance.now());
    const [mover, opponent, sent] = [players[number % 2], players[1 - (number % 2)], performance.now()];
    mover.move(game, number, legal[Math.floor(Math.random() * legal.length)]).inbox = [];
    ({ legal } = (await opponent.next("event", (/** @type {any} */ event) => event.number === number + 2)).event.update);
    delays.push(performance.now() - sent);
  }
};
await Promise.all(games.map(play));
weigh();
await server.remove();

report(`From move to opponent, median of ${delays.length}`, percentile(delays, 0.5), "ms", 50);
report("From move to opponent, 99th percentile", percentile(delays, 0.99), "ms", 50);
report("The server's resident memory, highest reading", mostKilobytes / 1000, "MB", 200);
