import assert from "node:assert/strict";
import { test } from "node:test";

import { Server } from "./support.js";

/** Ada has challenged Bo, and both know it. */
async function challenge(t, ...flags) {
  const server = await Server.run(t, ...flags);
  const [ada, bo] = [await server.signUp("Ada"), await server.signUp("Bo")];
  await ada.send({ challenge: { username: "Bo" } }).settled();
  await bo.next("lobby", ({ challengers }) => challengers.includes("Ada"));
  return { server, ada, bo };
}

const why = async (client) => (await client.next("challenge_ended")).why;

test("a search and a challenge can be cancelled or declined", async (t) => {
  const server = await Server.run(t);
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => server.signUp(name)));
  await ada.send("seek").send("cancel").send({ challenge: { username: "BO" } }).next("lobby", ({ challenging }) => challenging === "Bo");
  bo.send({ decline: { username: "Ada" } });
  assert.match((await ada.next("refused")).why, /declined/);
  assert.match(await ada.refusal({ challenge: { username: "nobody" } }), /Nobody/);
  await bo.send("seek").next("lobby", ({ seeking }) => seeking);
  assert.equal((await cy.send("seek").next("game")).opponent, "Bo");
  assert.match(await ada.refusal({ challenge: { username: "Cy" } }), /in a game/);
});

test("seekers who come at the same moment get exactly one game each", async (t) => {
  const server = await Server.run(t);
  const seekers = await Promise.all(Array.from({ length: 10 }, (_, index) => server.signUp(`pupil${index}`)));
  for (let round = 0; round < 5; round += 1) {
    for (const seeker of seekers) seeker.send("seek").send("seek");
    const games = await Promise.all(seekers.map((seeker) => seeker.next("game")));
    assert.deepEqual(games.map(({ game }) => game - 5 * round).toSorted(), [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
    await Promise.all(seekers.map((seeker) => seeker.settled()));
    await Promise.all(seekers.map((seeker, index) => seeker.send({ play: { game: games[index].game, act: "resign" } }).settled()));
  }
});

test("a challenge waits while either player reloads", async (t) => {
  const { server, ada, bo } = await challenge(t);
  bo.socket.close();
  assert.equal((await ada.next("lobby", ({ away }) => away?.includes("Bo"))).challenging, "Bo");
  const boAgain = await server.resume(bo);
  assert.deepEqual((await boAgain.next("lobby")).challengers, ["Ada"]);

  ada.socket.close();
  await boAgain.next("lobby", ({ away }) => away?.includes("Ada"));
  await boAgain.send({ challenge: { username: "Ada" } }).settled();
  assert.ok(!boAgain.inbox.some(([kind]) => kind === "game"), "no game begins without one of its players");
  const adaAgain = await server.resume(ada);
  assert.deepEqual([(await adaAgain.next("game")).opponent, (await boAgain.next("game")).opponent], ["Bo", "Ada"]);
  assert.ok(![adaAgain, boAgain].some(({ inbox }) => inbox.some(([kind]) => kind === "challenge_ended")));
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`a challenge outlasts ${signal}, whoever is back first`, async (t) => {
    const { server, ada, bo } = await challenge(t);
    for (const players of [[ada, bo], [bo, ada]]) {
      await server.kill(signal);
      await server.start();
      for (const player of players) {
        const { challenging, challengers } = await (await server.resume(player)).next("lobby");
        assert.deepEqual([challenging, challengers], player === ada ? ["Bo", []] : [null, ["Ada"]]);
      }
    }
  });
}

test("whoever did not end a challenge is told why it has gone", async (t) => {
  const { server, ada, bo } = await challenge(t);
  ada.send("cancel");
  assert.equal(await why(bo), "The challenge is off: Ada has changed their mind.");

  const cy = await server.signUp("Cy");
  await ada.send({ challenge: { username: "Cy" } }).settled();
  cy.send("sign_out");
  assert.equal(await why(ada), "The challenge is off: Cy has signed out.");
  assert.match(await ada.refusal({ challenge: { username: "Cy" } }), /not online/);

  await ada.send({ challenge: { username: "Bo" } }).settled();
  await bo.send("seek").settled();
  (await server.signUp("Di")).send("seek");
  assert.equal(await why(ada), "The challenge is off: Bo has begun another game.");
});

test("a challenge ends when one of the two stays away, and both are told", async (t) => {
  const { server, ada, bo } = await challenge(t, "--claim-after", "1");
  bo.socket.close();
  assert.equal(await why(ada), "The challenge is off: Bo has not come back.");
  const back = await server.resume(bo);
  assert.equal(await why(back), "The challenge is off: Ada could not reach you in time.");
  assert.deepEqual((await back.next("lobby")).challengers, []);
});

test("a new window takes the account over, and the old one's search ends", async (t) => {
  const server = await Server.run(t);
  const first = await (await server.signUp("Ada")).send("seek").settled();
  const second = await server.resume(first);
  assert.deepEqual(await first.next("goodbye"), { why: "This account has signed in from another window.", retry: false });
  assert.equal((await second.next("lobby")).seeking, false);
});
