import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { alerted, allData, button, choose, ownSite, press, result, setHidden, settles, visit } from "./support/harness.js";

const guesses = (page, side) => allData(page.getByTestId(`panel-${side}`), "move", "guess");
const secrets = (page) => page.getByTestId("secret").allTextContents();
const moveCount = (page) => page.getByTestId("move").count();

test("a newcomer presses Start and watches two real workers play to a win", async (t) => {
  const page = await visit(t, "");
  await page.waitForTimeout(1000);
  assert.equal(page.workers().length, 0);
  await page.keyboard.press("Tab");
  await button(page, "Start").press("Enter");
  await settles(async () => (await secrets(page)).every((secret) => /^\d{4}$/.test(secret)), true);
  assert.equal(page.workers().length, 2);
  // At its real pace, even a draw is over within this.
  page.setDefaultTimeout(120_000);
  const winner = await result(page);
  assert.equal((await guesses(page, winner)).at(-1), (await secrets(page))[winner === "left" ? 1 : 0]);
  assert.match(await page.getByTestId("outcome").textContent(), /wins in \d+ guess.*(Left|Right) opened/);
  await settles(() => page.workers().length, 0);
});

test("pinned seeds play the same games in wasm as natively", async (t) => {
  const page = await visit(t, "");
  // A later file's game takes the place of an earlier one's. The changelog says why.
  const games = ["games", "optimum"].flatMap((name) => JSON.parse(readFileSync(`tests/fixtures/pinned-${name}.json`, "utf8")));
  for (const pinned of new Map(games.map((game) => [game.query, game])).values()) {
    await page.evaluate((query) => (location.hash = `#/?${query}&speed=max&autostart=1`), pinned.query);
    await settles(() => secrets(page), pinned.secrets);
    assert.equal(await result(page), pinned.result);
    const opener = (await page.getByTestId("opener").textContent()).startsWith("Left") ? ["left", "right"] : ["right", "left"];
    const [first, second] = await Promise.all(opener.map((side) => guesses(page, side)));
    assert.equal(first.flatMap((guess, index) => [guess, second[index] ?? []].flat()).join(" "), pinned.guesses);
  }
});

test("a draw, whose list follows the newest move until the reader scrolls away", async (t) => {
  const page = await visit(t, "#/?left=random&right=random&seed=1&speed=max&paused=1&autostart=1");
  const list = page.getByRole("group", { name: "Left player’s list" });
  for (let move = 0; move < 30; move += 1) await press(page, "Next move");
  await settles(() => moveCount(page), 30);
  await settles(() => list.evaluate((list) => list.scrollTop > 0 && list.scrollHeight - list.scrollTop - list.clientHeight < 8), true);
  await list.evaluate((list) => list.scrollTo(0, 0));
  await press(page, "Resume");
  assert.deepEqual([await result(page), await moveCount(page)], ["draw", 40]);
  await page.waitForTimeout(100);
  assert.equal(await list.evaluate((list) => list.scrollTop), 0);
});

test("100 rapid restarts show only the last game and leave no worker behind", async (t) => {
  const page = await visit(t, "#/?speed=max&left=random&right=random");
  await button(page, "Start").evaluate(async (start) => {
    for (let count = 0; count < 100; count += 1) {
      start.click();
      await new Promise((resolve) => setTimeout(resolve, (count % 10) * 6));
    }
  });
  await result(page);
  const [, secret] = await secrets(page);
  const exact = (await guesses(page, "left")).map((guess) => String([...guess].filter((digit, place) => digit === secret[place]).length));
  assert.deepEqual(await allData(page.getByTestId("panel-left"), "move", "exact"), exact);
  await settles(() => page.workers().length, 0);
});

test("Copy link replays the very game, and a move opens to show why", async (t) => {
  const page = await visit(t, "#/?speed=max", { permissions: ["clipboard-read", "clipboard-write"] });
  await choose(page, "Left strategy", "racer");
  await page.getByLabel("Repeats").check();
  await press(page, "Start");
  await result(page);
  await press(page, "Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const replay = await visit(t, "&autostart=1", { url: link });
  await result(replay);
  assert.deepEqual(await allData(replay, "move", "guess"), await allData(page, "move", "guess"));
  await page.getByTestId("move").first().click();
  assert.match(await page.getByTestId("why").textContent(), /10,000 codes possible.*expect \d\.\d\d bits.*Place 4/);
});

test("bad parameters are named, and the game waits", async (t) => {
  const page = await visit(t, "#/?seed=18446744073709551616&left=<b>x</b>&left-secret=0012&speed=3&autostart=1");
  for (const name of ["seed", "left", "left-secret", "speed"]) await alerted(page, `“${name}”`);
  await alerted(page, "<b>x</b>");
  await page.waitForTimeout(1000);
  assert.equal(page.workers().length, 0);
});

for (const [fault, edit, words] of [
  ["is missing", (name, bytes) => name !== "worker_bg.wasm" && bytes, "could not be loaded"],
  ["is damaged", (name, bytes) => (name === "worker.js" ? "syntax error(" : bytes), "crashed"],
]) {
  test(`a worker file that ${fault} gets a plain message, and Start works again`, async (t) => {
    const site = await ownSite(t);
    site.edit = edit;
    const page = await visit(t, "#/?speed=max&autostart=1", { url: site.url, mayThrow: true });
    await alerted(page, words);
    site.edit = (_name, bytes) => bytes;
    await press(page, "Start");
    assert.match(await result(page), /left|right/);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("a download that stalls gets a plain message, and Start works again", async (t) => {
  const page = await visit(t, "#/?speed=max");
  await page.route(/worker_bg/, () => {}, { times: 1 });
  await press(page, "Start");
  await alerted(page, "could not be loaded");
  await press(page, "Start");
  assert.match(await result(page), /left|right/);
});

test("a worker that crashes in mid-game is named", async (t) => {
  const page = await visit(t, "#/?autostart=1&left=random&right=random", { mayThrow: true });
  await page.getByTestId("move").first().waitFor();
  await page.workers()[0].evaluate(() => void setTimeout(() => { throw new WebAssembly.RuntimeError("unreachable"); }));
  await alerted(page, /The worker “(left|right)” crashed/);
  await settles(() => page.workers().length, 0);
});

test("a worker that hangs is noticed and ended", async (t) => {
  const page = await visit(t, "#/?autostart=1&left=random&right=random");
  await page.getByTestId("move").first().waitFor();
  await page.workers()[0].evaluate(() => void setTimeout(() => { for (;;); }));
  await alerted(page, "stopped answering");
  await settles(() => page.workers().length, 0);
});

test("a long pause and a hidden tab raise no alarm", async (t) => {
  const page = await visit(t, "#/?autostart=1&paused=1&seed=1");
  await button(page, "Resume").waitFor();
  await page.waitForTimeout(7000);
  await setHidden(page, true);
  // As a browser may freeze a hidden tab's workers.
  await page.workers()[0].evaluate(() => { for (const end = Date.now() + 8000; Date.now() < end; ); });
  await setHidden(page, false);
  assert.equal(await moveCount(page), 0);
  await choose(page, "Speed", "max");
  await press(page, "Resume");
  assert.match(await result(page), /left|right/);
});

test("a browser without workers is told so", async (t) => {
  const page = await (await visit(t, "")).context().newPage();
  await page.addInitScript(() => delete window.Worker);
  await page.goto((await ownSite(t)).url);
  await alerted(page, "lacks web workers");
});

test("the panels stay side by side and fill the screen from 320 pixels up", async (t) => {
  for (const [width, height] of [[320, 568], [768, 1024], [1920, 1080]]) {
    const page = await visit(t, "#/?autostart=1&speed=max", { viewport: { width, height } });
    await result(page);
    const [left, right] = await Promise.all(["left", "right"].map((side) => page.getByTestId(`panel-${side}`).boundingBox()));
    const last = await page.getByRole("navigation", { name: "Ways on" }).boundingBox();
    assert.ok(left.y === right.y && left.width + right.width > 0.93 * width && Math.abs(last.y + last.height - height) < 24, `${width}`);
    assert.ok(last.y - (left.y + left.height) < 24, `${width}`);
  }
});
