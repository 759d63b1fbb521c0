import assert from "node:assert/strict";

import { PASSWORD } from "./support.js";

/** What server-v3.sqlite and server-v3.sql both hold. Its players were still connected when it was made. */
export async function assertHasVersion3Fixture(server) {
  const ada = (await server.connect()).send({ sign_in: { username: "Ada", password: PASSWORD } });
  assert.deepEqual(await ada.next("top_scores"), [["Ada", 300]]);
  assert.deepEqual((await ada.next("account")).statistics, [{ opponent: "Bo", wins: 1, losses: 0, draws: 0, resignations: 0 }]);
  assert.deepEqual(await ada.next("lobby"), { seeking: false, challenging: "Bo", challengers: [], away: ["Bo"] });
  assert.equal((await ada.next("memory_interrupted")).attempts.length, 1);
  const [past] = await ada.send({ past_games: { after: 0 } }).next("past_games");
  assert.deepEqual([past.opponent, past.moves, past.ending.reason], ["Bo", ["e2e4"], "resignation"]);
}
