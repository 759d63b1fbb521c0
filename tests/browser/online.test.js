import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unreliableLine } from "../server/line.js";
import { runPool } from "../server/pool.js";
import { Postgres } from "../server/postgres.js";
import { PASSWORD, Server, pair, until } from "../server/support.js";
import { alerted, assertAccessible, box, button, choose, data, enter, inSight, press, profile, result, settles, site, visit } from "./support/harness.js";
import { storedRecords, withStores } from "./support/records.js";
import { playLevel, watchFlashes } from "./support/memory.js";

function noteSockets() {
  window.sockets = [];
  window.WebSocket = new Proxy(WebSocket, { construct: (Real, [address]) => window.sockets[window.sockets.push(new Real(address)) - 1] });
}

async function signUp(page, username, label = "Sign up") {
  await page.getByText("Connected to").waitFor();
  await box(page, "Username").fill(username);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, label);
  assert.equal(await page.getByTestId("account").textContent(), username);
  return page;
}

/** With no service worker, a page downloads its other parts once the network is quiet, and then says this. */
const hasItsOtherPages = (page) => settles(() => data(page, "offline", "state"), "unavailable");

test("two browsers match, chat and play to checkmate, through a dropped connection and a killed server", async (t) => {
  const server = await Server.run(t);
  const pages = [];
  for (const name of ["Ada", "Bo"]) pages.push(await signUp(await visit(t, "#/online", { url: server.url, script: noteSockets }), name));
  for (const page of pages) await press(page, "Find opponent");
  const [white, black] = (await data(pages[0], "board", "side")) === "white" ? pages : pages.toReversed();
  const move = async (page, san) => {
    await page.locator(".square.movable").first().waitFor();
    await enter(page, "Move", san);
    for (const each of pages) await each.locator(".ply", { hasText: san }).waitFor();
  };
  await enter(white, "Chat", "<b>Good luck</b>");
  await move(white, "f3");
  await black.evaluate(() => window.sockets.at(-1).close());
  await black.waitForFunction(() => window.sockets.length > 1);
  await move(black, "e5");
  await server.kill();
  await button(white, "Reconnect").waitFor();
  await enter(white, "Move", "g4");
  await alerted(white, "no connection");
  await server.start();
  await white.getByRole("alert").waitFor({ state: "detached" });
  await black.reload();
  await move(white, "g4");
  await assertAccessible(black);
  await move(black, "Qh4");
  for (const page of pages) {
    assert.equal(await result(page), "0-1");
    assert.match(await page.getByTestId("chat").textContent(), /^(Ada|Bo) <b>Good luck<\/b>$/);
  }
  await choose(black, "Your favourite", "tokens");
  await black.locator("[data-square=e8] use[href='#tokens-k']").waitFor({ state: "attached" });
  await hasItsOtherPages(black);
  await server.kill();
  await black.getByRole("link", { name: "History" }).click();
  await black.getByRole("cell", { name: "Won", exact: true }).waitFor();
  await black.getByRole("link", { name: "Online" }).click();
  await black.getByRole("row", { name: /(Ada|Bo) 1 0 0 0 1/ }).waitFor();
  await press(black, "Sign out");
  await settles(async () => [await black.evaluate(() => Object.keys(localStorage)), await storedRecords(black)], [[], []]);
});

test("a game that was left can be claimed, and stays out of the history once deleted", async (t) => {
  const server = await Server.run(t, "--claim-after", "1");
  const page = await signUp(await visit(t, "#/online", { url: server.url }), "Ada");
  const leaver = (await server.signUp("Bo")).send("seek");
  await press(page, "Find opponent");
  await leaver.next("game");
  leaver.socket.close();
  await page.getByRole("button", { name: "Claim" }).click();
  await result(page);
  const kept = async () => (await storedRecords(page)).map((json) => JSON.parse(json).id);
  await settles(async () => (await kept()).length, 1);
  await withStores(page, (records, summaries) => records.clear() && summaries.clear());
  await page.reload();
  await result(page);
  assert.deepEqual(await kept(), []);
});

/** Ada loses so many games to Bo, at another machine. */
async function playElsewhere(server, count) {
  const players = [await server.signUp("Ada"), await server.signUp("Bo")];
  for (let game = 0; game < count; game += 1) {
    const [id, white] = await pair(...players);
    await white.move(id, 0, "e2e4").settled();
    await players[0].send({ play: { game: id, act: "resign" } }).settled();
  }
  return players[1];
}

const recordsIn = async (page) => (await storedRecords(page)).toSorted();

test("resigning asks first, and signing in brings every game back as it was", async (t) => {
  const server = await Server.run(t);
  const bo = await playElsewhere(server, 12);
  const page = await signUp(await visit(t, "#/online", { url: server.url }), "Ada", "Sign in");
  bo.send("seek");
  await press(page, "Find opponent");
  await button(page, "Find opponent").waitFor({ state: "detached" });
  await press(page, "Resign");
  await press(page, "Keep playing");
  await enter(page, "Chat", "Not yet");
  await bo.next("event", ({ game, number, event }) => game === 13 && number === 2 && event.chat);
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await settles(async () => (await recordsIn(page)).length, 13);
  const before = await recordsIn(page);

  await press(page, "Sign out");
  await settles(() => recordsIn(page), []);
  await signUp(page, "Ada", "Sign in");
  await settles(() => recordsIn(page), before);
  await hasItsOtherPages(page);
  await page.getByRole("link", { name: "History" }).click();
  await settles(() => page.getByRole("cell", { name: "Lost", exact: true }).count(), 13);
});

test("a stored note of the games that have been brought back is still heeded", async (t) => {
  const server = await Server.run(t);
  await playElsewhere(server, 3);
  const page = await visit(t, "#/online", { url: server.url });
  const stored = JSON.parse(readFileSync("tests/fixtures/past-games-v1.json", "utf8").replace("8044", server.port));
  await page.evaluate((stored) => Object.assign(localStorage, stored) && null, stored);
  await signUp(page, "Ada", "Sign in");
  await settles(() => page.evaluate((key) => localStorage[key], Object.keys(stored)[0]), "3");
  assert.equal((await recordsIn(page)).length, 2);
});

test("a challenge lasts through reloads and a restart, and says why when it goes", async (t) => {
  const server = await Server.run(t);
  const [ada, bo] = [await visit(t, "#/online", { url: server.url }), await visit(t, "#/online", { url: server.url })];
  await Promise.all([signUp(ada, "Ada"), signUp(bo, "Bo")]);
  const isShownToBoth = async () => {
    for (const page of [ada, bo]) await page.getByText("Connected to").waitFor();
    await ada.getByText("Waiting for Bo to accept…").waitFor();
    await bo.getByText("Ada challenges you.").waitFor();
  };
  await enter(ada, "Or by name", "bo");
  await isShownToBoth();
  await Promise.all([bo.reload(), ada.reload()]);
  await isShownToBoth();
  await server.kill("SIGTERM");
  for (const page of [ada, bo]) await button(page, "Reconnect").waitFor();
  await server.start();
  await isShownToBoth();

  await bo.goto("about:blank");
  await ada.getByText("Waiting for Bo to come back…").waitFor();
  await bo.goBack();
  await press(bo, "Sign out");
  assert.equal(await ada.getByTestId("lobby-notice").textContent(), "The challenge is off: Bo has signed out.");
  await assertAccessible(ada);
});

test("a line that is sent into a dead connection shows as pending and arrives once, and leaving asks first", async (t) => {
  const server = await Server.run(t);
  const line = await unreliableLine(t, server);
  const page = await signUp(await visit(t, "#/online", { url: line.url }), "Ada");
  (await server.signUp("Bo")).send("seek");
  await press(page, "Find opponent");
  await page.getByTestId("board").waitFor();
  await hasItsOtherPages(page);
  line.dropPackets();
  await enter(page, "Chat", "Still there?");
  await page.getByTestId("pending-chat").waitFor();
  await settles(() => page.getByTestId("chat").textContent(), "Ada Still there?");
  assert.equal(await page.getByTestId("pending-chat").count(), 0);

  await page.getByRole("link", { name: "History" }).click();
  await press(page, "Stay");
  await page.getByTestId("board").waitFor();
  await page.getByRole("link", { name: "History" }).click();
  await press(page, "Leave");
  await page.getByLabel("Import JSON").waitFor({ state: "attached" });
});

test("a page goes on through another server of a pool, and through a restart of the database", async (t) => {
  const postgres = await Postgres.run();
  t.after(() => postgres.remove());
  const [first, second] = await runPool(t, postgres, 2);
  const balancer = { port: first.port };
  const page = await signUp(await visit(t, "#/online", { url: (await unreliableLine(t, balancer)).url }), "Ada");
  const bo = (await second.signUp("Bo")).send("seek");
  await press(page, "Find opponent");
  const { game } = await bo.next("game");
  await enter(page, "Chat", "one");
  await bo.next("event", ({ event }) => event.chat);
  await hasItsOtherPages(page);

  balancer.port = second.port;
  await first.kill();
  bo.send({ chat: { game, text: "two" } });
  await page.getByTestId("chat").getByText("two").waitFor();
  await page.getByText("Connected to").waitFor();
  await postgres.stop();
  await until(async () => (await second.health()) === 503);
  await choose(page, "Your favourite", "tokens");
  await alerted(page, "cannot reach its database");
  await postgres.start();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await enter(page, "Chat", "three");
  await settles(() => page.getByTestId("chat").locator("p").allTextContents(), ["Ada one", "Bo two", "Ada three"]);
});

test("two tabs can be two players, and signing out reaches every tab of that account", async (t) => {
  const server = await Server.run(t);
  const tab = { url: server.url, context: await profile(t) };
  const [ada, bo] = [await visit(t, "#/online", tab), await visit(t, "#/online", tab)];
  await signUp(ada, "Ada");
  await signUp(bo, "Bo");
  await ada.reload();
  assert.equal(await ada.getByTestId("account").textContent(), "Ada");
  const another = await visit(t, "#/online", tab);
  await alerted(ada, "another window");
  await press(ada, "Sign out");
  await box(another, "Username").waitFor();
  await ada.getByText("Connected to").waitFor();
  await bo.reload();
  await bo.getByText("Connected to").waitFor();
  assert.equal(await bo.getByTestId("account").textContent(), "Bo");
  assert.doesNotMatch(await bo.evaluate(() => JSON.stringify(localStorage)), /Ada/);
});

test("a server chosen in place of the one that served the page is still chosen after a reload", async (t) => {
  const server = await Server.run(t);
  const other = await Server.run(t, "--allow-origin", server.url);
  const page = await visit(t, "#/online", { url: server.url });
  await press(page, "Change server");
  await enter(page, "Server address", `127.0.0.1:${other.port}`);
  await page.getByText("Connected to").waitFor();
  await page.reload();
  await page.getByText(`Connected to ws://127.0.0.1:${other.port}`).waitFor();
});

test("a player disconnected for an illegal move is told why and stays away until they ask", async (t) => {
  const server = await Server.run(t);
  const page = await signUp(await visit(t, "#/online", { url: server.url, script: noteSockets }), "Ada");
  (await server.signUp("Bo")).send("seek");
  await press(page, "Find opponent");
  await page.getByTestId("board").waitFor();
  await page.evaluate(() => window.sockets[0].send(JSON.stringify({ play: { game: 1, act: { move: { number: 0, move: "e2e5" } } } })));
  await alerted(page, "You have been disconnected");
  await page.waitForTimeout(4000);
  assert.equal(await page.evaluate(() => window.sockets.length), 1);
  await press(page, "Reconnect");
  await page.getByText("Connected to").waitFor();
});

test("a static site connects only once the address is confirmed, and shows Memory's scores live", async (t) => {
  const server = await Server.run(t, "--allow-origin", site.url);
  const onlooker = await visit(t, "#/online", { url: server.url });
  const page = await visit(t, `#/online?server=${server.url}&level=hard`, { script: `(${noteSockets})(); (${watchFlashes})()` });
  await page.getByText("scripts/server").waitFor();
  assert.equal(await page.evaluate(() => window.sockets.length), 0);
  await press(page, "Confirm and connect");
  await press(await signUp(page, "Ada"), "Play Memory");
  await settles(() => inSight(page.locator(".pads")), true);
  await playLevel(page);
  await playLevel(page);
  await onlooker.getByRole("row", { name: "Ada 900" }).waitFor();
  await assertAccessible(onlooker);
  await press(page, "Quit");
  await press(page, "Yes, quit");
  await page.getByText("You reached level 3.").first().waitFor();

  const other = await Server.run(t, "--allow-origin", site.url);
  const frames = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => frames.push(payload)));
  await press(page, "Change server");
  await enter(page, "Server address", ` 127.0.0.1:${other.port} `);
  await page.getByText("Connected to").waitFor();
  assert.deepEqual(frames, ['{"hello":{"protocol":1}}'], "the first server's token stays at home");
});

test("it warns before a password goes over plain HTTP to another machine", async (t) => {
  // The stand-in connects to nothing.
  const page = await visit(t, "#/online", { script: () => (window.WebSocket = class { close() {} }) });
  await enter(page, "Server address", "http://classroom.invalid:8044");
  assert.match(await page.getByTestId("plain-http").textContent(), /can read your password/);
});
