// A run's link and its switches, as they are copied, rewound and continued.
import assert from "node:assert/strict";
import { test } from "node:test";

import { allData, button, data, downloaded, enter, press, profile, result, settles, upload, visit } from "./support/harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const run = async (page) => [await allData(page, "message", "number"), await allData(page, "message", "kind"), await allData(page, "move", "guess")];

async function copied(page) {
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  return new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
}

test("a race without lockstep is replayed as it went, whatever the clocks would do", async (t) => {
  const context = await profile(t, CLIPBOARD);
  for (let seed = 1; seed <= 2; seed += 1) {
    const page = await visit(t, `#/?seed=${seed}&inspect=1&speed=4`, { context });
    await page.getByLabel("Lockstep").uncheck();
    await press(page, "Start");
    const winner = await result(page);
    const again = await visit(t, await copied(page), { context });
    assert.deepEqual([await result(again), await run(again)], [winner, await run(page)]);
    await Promise.all([page.close(), again.close()]);
  }
});

test("a link that is copied in mid-race stops there", async (t) => {
  const page = await visit(t, "#/?seed=1&left=random&right=random&off=lockstep&speed=4&autostart=1", CLIPBOARD);
  await page.getByTestId("move").nth(2).waitFor();
  const again = await visit(t, await copied(page));
  await button(again, "Resume").waitFor();
  const numbers = await allData(again, "message", "number");
  assert.ok(numbers.length > 9);
  assert.deepEqual(numbers, (await allData(page, "message", "number")).slice(0, numbers.length));
});

test("a person's game of chess is replayed with the computer's own replies", async (t) => {
  const page = await visit(t, "#/chess?level=easy&speed=max&inspect=1&autostart=1", CLIPBOARD);
  for (const [turn, move] of ["a3", "h3"].entries()) {
    await page.locator(".square.movable").first().waitFor();
    await enter(page, "Move", move);
    await page.locator(".ply").nth(2 * turn + 1).waitFor();
  }
  const again = await visit(t, await copied(page));
  await settles(() => again.locator(".ply").allTextContents(), await page.locator(".ply").allTextContents());
});

test("a game of chess that a reload resumed is copied as its position, with no steps that would not fit", async (t) => {
  const page = await visit(t, "#/chess?white=human&black=human&inspect=1&speed=max", CLIPBOARD);
  const position = (each) => data(each, "board", "fen");
  for (const [index, move] of ["e4", "e5"].entries()) {
    await enter(page, "Move", move);
    await page.locator(".ply").nth(index).waitFor();
  }
  await page.reload();
  await page.locator(".ply").nth(1).waitFor();
  await enter(page, "Move", "Nf3");
  await page.locator(".ply").nth(2).waitFor();
  const link = await copied(page);
  await page.getByText("this run began in mid-game").waitFor();
  assert.doesNotMatch(link, /schedule/);
  const again = await visit(t, link);
  await settles(() => position(again), await position(page));
});

test("Copy link says when it leaves a run's steps out", async (t) => {
  const page = await visit(t, "#/mastermind?secret=9753&inspect=1&speed=max&autostart=1", CLIPBOARD);
  await enter(page, "Guess", "0012");
  await page.getByTestId("move").waitFor();
  assert.doesNotMatch(await copied(page), /9753|schedule/);
  await page.getByText("they would give the secret away").waitFor();
  await page.reload();
  await page.getByTestId("move").waitFor();
  await enter(page, "Guess", "9753");
  await result(page);
  await press(page, "Copy link");
  await page.getByText("this run began in mid-game").waitFor();
});

test("an opened trace is replayed on workers, also when the address is its link already", async (t) => {
  const page = await visit(t, "#/?seed=3&off=lockstep&speed=4&autostart=1");
  await result(page);
  const [trace, expected] = [await downloaded(page, "Export JSON"), await run(page)];
  for (let times = 0; times < 2; times += 1) {
    await upload(page, "Open a trace", trace);
    await page.getByRole("link", { name: "Replay it on workers" }).click();
    await page.getByText("This is an opened trace").waitFor({ state: "detached" });
    await settles(() => run(page), expected);
  }
});

test("a rewound moment has its own switches, and continues with those on show", async (t) => {
  const page = await visit(t, "#/?seed=5&opens=left&inspect=1&autostart=1&speed=max", CLIPBOARD);
  const isOn = (label) => page.getByLabel(label).isChecked();
  const off = () => new URLSearchParams(page.url().split("?")[1]).get("off");
  const rewind = (position) => page.getByLabel("Timeline").fill(String(position));
  async function goOn(position) {
    await press(page, "Continue from here");
    await button(page, "Resume").waitFor();
    await settles(() => page.getByTestId("message").count(), position);
  }
  await result(page);
  await page.getByLabel("Lockstep").uncheck();
  await rewind(6);
  await settles(() => isOn("Lockstep"), true);
  await page.getByLabel("Deduplication").uncheck();
  await goOn(6);
  await settles(async () => [await isOn("Deduplication"), await isOn("Lockstep"), off()], [false, true, "deduplication"]);

  await press(page, "Duplicate next");
  await press(page, "Resume");
  await page.getByTestId("violation").first().waitFor();
  await rewind(7);
  await settles(() => isOn("Deduplication"), false);
  await rewind(4);
  await settles(() => isOn("Deduplication"), true);
  await goOn(4);
  assert.deepEqual([await isOn("Deduplication"), off()], [true, null]);
});
