import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { alerted, allData, assertAccessible, blockStorage, button, choose, data, downloaded, enter, inSight, press, profile, result, settles, upload, visit } from "./support/harness.js";
import { storedRecords, withStores } from "./support/records.js";

const FIXTURE = readFileSync("tests/fixtures/history-v1.json", "utf8");
const listed = (page, count) => settles(() => data(page, "records", "count"), String(count));

async function withFixture(t) {
  const page = await visit(t, "#/history");
  await upload(page, "Import JSON", FIXTURE);
  await listed(page, 5);
  return page;
}

test("the version 1 file imports once, exports unchanged, and keeps names as text", async (t) => {
  const page = await withFixture(t);
  await upload(page, "Import JSON", `\ufeff${FIXTURE.replaceAll("\n", "\r\n")}`);
  await page.getByText("Added 0 games; 5 here already").waitFor();
  assert.equal(await downloaded(page, "Export JSON"), FIXTURE);
  assert.match(await downloaded(page, "Export CSV"), /,'=1\+1,.*,'0042,/);
  await page.getByRole("cell", { name: "<b>x</b>" }).waitFor();
  await choose(page, "Player", "=1+1");
  await listed(page, 1);
  await choose(page, "Game", "chess");
  await listed(page, 0);
});

test("a list that was unfolded stays so through a deletion and a replay", async (t) => {
  const file = JSON.parse(FIXTURE);
  file.records = Array.from({ length: 130 }, (_, index) => ({ ...file.records[0], id: `copy-${index}` }));
  const page = await visit(t, "#/history");
  await upload(page, "Import JSON", JSON.stringify(file));
  await press(page, "Show more");
  await button(page, "Delete").nth(100).click();
  await press(page, "Yes, delete");
  await listed(page, 129);
  assert.equal(await page.getByTestId("record").count(), 125);
  assert.ok(await inSight(button(page, "Delete").nth(100)));
  await page.getByRole("link", { name: "Replay" }).last().click();
  await page.getByRole("link", { name: "All games" }).click();
  await settles(() => page.getByTestId("record").count(), 125);
});

test("every kind of record replays", async (t) => {
  const page = await withFixture(t);
  for (const [index, hook] of ["outcome", undefined, "outcome", "outcome", "outcome"].entries()) {
    await page.getByRole("link", { name: "Replay" }).nth(index).click();
    await (hook ? page.getByTestId(hook) : page.getByRole("cell", { name: "Mistake" }).first()).waitFor();
    if (index < 4) await page.goBack();
  }
  await page.getByLabel("Timeline").fill("3");
  await settles(() => page.getByTestId("move").count(), 3);
});

test("a bad file changes nothing, and deleting asks first", async (t) => {
  const page = await withFixture(t);
  const renamed = FIXTURE.replaceAll("fixture-", "other-");
  for (const [text, cause] of [[renamed.slice(0, -40), "damaged"], [renamed.replace('"version":1', '"version":9'), "newer version"], [renamed.replace("g2g4", "g2g5"), "Game 5 in the file is damaged: the move g2g5"]]) {
    await upload(page, "Import JSON", text);
    await alerted(page, cause);
  }
  await page.getByRole("button", { name: "Delete", exact: true }).first().click();
  await press(page, "Keep");
  await page.reload();
  await listed(page, 5);
  await page.getByRole("button", { name: "Delete", exact: true }).first().click();
  await press(page, "Yes, delete");
  await listed(page, 4);
});

test("an unreadable record hides no other and is not deleted", async (t) => {
  const page = await withFixture(t);
  await withStores(page, (records, summaries) => records.add("{oops", "broken") && summaries.add("junk", "broken"));
  await page.reload();
  await listed(page, 5);
  await press(page, "Delete these games");
  await press(page, "Yes, delete");
  await listed(page, 0);
  await page.getByText("1 record could not be read").waitFor();
});

test("two tabs keep their own unfinished games, and both reach the history", async (t) => {
  const context = await profile(t);
  const tabs = [];
  for (const secret of ["1111", "2222"]) {
    const page = await visit(t, `#/mastermind?secret=${secret}&autostart=1`, { context });
    await enter(page, "Guess", secret.replace(/^./, "0"));
    await page.getByTestId("move").waitFor();
    tabs.push([page, secret]);
  }
  for (const [page, secret] of tabs) {
    await page.reload();
    await enter(page, "Guess", secret);
    assert.deepEqual([await result(page), (await allData(page, "move", "exact")).join()], ["won", "3,4"]);
  }
  await tabs[0][0].reload();
  await settles(async () => [await tabs[0][0].getByTestId("move").count(), await data(tabs[0][0], "computer-points", "value")], [0, "9"]);
  await listed(await visit(t, "#/history", { context }), 2);
});

test("a finished round is kept once, even if a reload comes before its secret or before the database", async (t) => {
  const page = await visit(t, "#/mastermind?paused=1&level=custom&attempts=1");
  await press(page, "Start");
  await button(page, "Resume").waitFor();
  await enter(page, "Guess", "0123");
  await press(page, "Next move");
  await page.getByTestId("move").waitFor();
  assert.equal(await page.getByTestId("outcome").count(), 0);
  await page.reload();
  // The site's own requests for version 1 of the database are never answered.
  await page.evaluate(() => {
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (name, version) => (version ? Object.create(IDBOpenDBRequest.prototype, { addEventListener: { value() {} } }) : open(name));
  });
  await press(page, "Resume");
  await result(page);
  const kept = async () => (await storedRecords(page)).length;
  assert.equal(await kept(), 0);
  await page.reload();
  await settles(kept, 1);
  await press(page, "Resume");
  await result(page);
  assert.equal(await kept(), 1);
});

test("on a phone, a game's row needs no scrolling sideways", async (t) => {
  const page = await withFixture(t);
  await page.setViewportSize({ width: 320, height: 700 });
  await settles(() => page.getByRole("group", { name: "Finished games" }).evaluate((table) => table.scrollWidth - table.clientWidth), 0);
});

test("the filter of a player whose games are deleted can be undone", async (t) => {
  const page = await withFixture(t);
  await choose(page, "Player", "=1+1");
  await press(page, "Delete these games");
  await press(page, "Yes, delete");
  await listed(page, 0);
  assert.equal(await page.getByRole("combobox", { name: "Player" }).inputValue(), "=1+1");
  await choose(page, "Player", "");
  await listed(page, 4);
});

test("version 1 of the tab's save and of the preferences opens", async (t) => {
  const stored = JSON.parse(readFileSync("tests/fixtures/web-storage-v1.json", "utf8"));
  // The stand-in connects to nothing.
  const page = await visit(t, "#/history", { script: () => (window.WebSocket = class { close() {} }) });
  await page.evaluate((stored) => Object.entries(stored).forEach(([store, items]) => Object.assign(window[store], items)), stored);
  await page.evaluate(() => (location.hash = "#/mastermind"));
  await page.reload();
  await enter(page, "Guess", "0042");
  assert.deepEqual([await result(page), await allData(page, "move", "guess")], ["won", ["0123", "0042"]]);
  assert.deepEqual([await page.getByLabel("Name").inputValue(), await page.locator("html").getAttribute("data-theme")], ["Ada", "dark"]);
  await press(page, "Games");
  await page.getByRole("link", { name: "Chess" }).click();
  assert.deepEqual(await Promise.all(["e1", "e8"].map((square) => page.locator(`[data-square=${square}] use`).getAttribute("href"))), ["#tokens-k", "#blocks-k"]);
  await page.getByRole("link", { name: "Online" }).click();
  await page.getByRole("row", { name: "Bo 2 1 0 1 3" }).waitFor();
  await page.getByRole("link", { name: "History" }).click();
  await listed(page, 2);
});

test("with storage full, play goes on and says that it is not saving", async (t) => {
  const fill = () => (IDBObjectStore.prototype.add = () => { throw new DOMException("full", "QuotaExceededError"); });
  const page = await visit(t, "#/?speed=max&autostart=1", { script: fill });
  await result(page);
  await page.getByText("Not saving").waitFor();
});

test("with storage blocked, play goes on and says that it is not saving", async (t) => {
  const page = await visit(t, "#/mastermind?secret=1111&autostart=1", { script: blockStorage });
  await enter(page, "Guess", "1111");
  assert.equal(await result(page), "won");
  await page.getByText("Not saving").waitFor();
  await page.getByRole("link", { name: "History" }).click();
  await alerted(page, "Not saving");
});

test("Export and Delete obey the filter, and the question names what it will delete", async (t) => {
  const page = await withFixture(t);
  await page.getByRole("cell", { name: "5 guesses" }).waitFor();
  await choose(page, "Game", "housie");
  await listed(page, 1);
  assert.deepEqual(JSON.parse(await downloaded(page, "Export JSON")).records.map(({ id }) => id), ["fixture-2"]);
  assert.equal((await downloaded(page, "Export CSV")).trim().split("\r\n").length, 2);
  await press(page, "Delete these games");
  await assertAccessible(page);
  await choose(page, "Game", "memory");
  const question = page.getByRole("alertdialog", { name: "Delete 1 Housie game for good?" });
  assert.equal(await question.evaluate((element) => element.closest(".sheet")), null, "a query container would misplace it");
  await press(page, "Yes, delete");
  await choose(page, "Game", "");
  await settles(() => page.getByTestId("record").allTextContents(), ["Chess", "Memory", "Mastermind", "Guess Four"]);
});

test("several files import together, and one resaved as ANSI keeps its names", async (t) => {
  const page = await visit(t, "#/history");
  const file = (name, text, encoding) => ({ name, mimeType: "application/json", buffer: Buffer.from(text, encoding) });
  const other = FIXTURE.replaceAll("fixture-", "other-");
  const chooser = page.getByLabel("Import JSON");
  await chooser.setInputFiles([file("good.json", FIXTURE), file("bad.json", other.replace("g2g4", "g2g5"))]);
  await alerted(page, "bad.json: Game 5");
  assert.deepEqual(await storedRecords(page), []);
  await chooser.setInputFiles([file("good.json", FIXTURE), file("ansi.json", other, "latin1")]);
  await alerted(page, "ansi.json is not UTF-8");
  await press(page, "Read as Latin-1 (ANSI)");
  await listed(page, 10);
  assert.equal(await page.getByRole("cell", { name: '<b>x</b>, "Zoë"' }).count(), 2);
});

test("an export keeps its ranks, unless it is edited", async (t) => {
  const page = await visit(t, "#/mastermind?secret=1111&autostart=1");
  await enter(page, "Guess", "1111");
  await result(page);
  await page.evaluate(() => (location.hash = "#/history"));
  await listed(page, 1);
  const exported = await downloaded(page, "Export JSON");
  for (const [text, marks] of [[exported, ["supplied"]], [exported.replace('["supplied"]', "[]"), ["edited"]]]) {
    const elsewhere = await visit(t, "#/history");
    await upload(elsewhere, "Import JSON", text);
    await listed(elsewhere, 1);
    assert.deepEqual(JSON.parse(await downloaded(elsewhere, "Export JSON")).records[0].marks, marks);
  }
});

test("a game finished in a tab and in its copy is kept once", async (t) => {
  const context = await profile(t);
  const first = await visit(t, "#/chess?white=human&black=human", { context });
  await enter(first, "Move", "e4");
  await first.locator(".ply").waitFor();
  const copy = await visit(t, "#/history", { context });
  await copy.evaluate((saved) => Object.assign(sessionStorage, saved), await first.evaluate(() => ({ ...sessionStorage })));
  await copy.evaluate(() => (location.hash = "#/chess"));
  await copy.locator(".ply").waitFor();
  for (const [page, side] of [[first, "White"], [copy, "Black"]]) {
    await press(page, `Resign as ${side}`);
    await press(page, "Yes, resign");
    await result(page);
    await settles(async () => (await storedRecords(page)).length, 1);
  }
  await listed(await visit(t, "#/history", { context }), 1);
});

test("a list and a replay follow what another tab deletes", async (t) => {
  const page = await withFixture(t);
  const list = await visit(t, "#/history", { context: page.context() });
  const replay = await visit(t, "#/history?replay=fixture-4", { context: page.context() });
  await result(replay);
  await press(page, "Delete these games");
  await press(page, "Yes, delete");
  await listed(list, 0);
  await alerted(replay, "is not in this browser’s history");
});

test("in New York, a game keeps its day on the chart and in its PGN across the clock change", async (t) => {
  const page = await visit(t, "#/history", { timezoneId: "America/New_York" });
  const file = JSON.parse(FIXTURE);
  const times = ["2026-10-30T00:30-04:00", "2026-11-02T12:00-05:00"];
  file.records = times.map((time, index) => ({ ...file.records[4], id: `game-${index}`, time: Date.parse(time) }));
  await upload(page, "Import JSON", JSON.stringify(file));
  await listed(page, 2);
  assert.match(await page.getByTestId("totals").ariaSnapshot(), /10-29: 0 .*10-30: 1 /s);
  await page.getByRole("link", { name: "Replay" }).last().click();
  await result(page);
  assert.match(await downloaded(page, "Export game"), /\[Date "2026\.10\.30"\]/);
});
