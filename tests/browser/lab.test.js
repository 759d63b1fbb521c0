import assert from "node:assert/strict";
import { test } from "node:test";

import { alerted, allData, button, choose, data, downloaded, press, result, settles, visit } from "./support/harness.js";

test("the shipped worker's SIMD path reproduces the reference table", async (t) => {
  for (const [rules, totals, worst] of [
    ["digits=6&repeats=1", "7471 5801 5696 5668 5722 5625 5625", "9 5 6 6 6 6 6"],
    ["repeats=0", "28024 27139 26551 26751 26424 26274 26274", "9 7 7 8 8 7 7"],
    ["repeats=1", "87321 58103 56442 58011 56209 55632 55632", "13 7 8 8 8 8 8"],
  ]) {
    const page = await visit(t, `#/lab?${rules}&strategy=lowest,minimax,expected,parts,entropy,optimal,fewest`);
    await press(page, "Run");
    await settles(async () => (await allData(page, "lab-result", "total")).join(" "), totals);
    assert.equal((await allData(page, "lab-result", "worst")).join(" "), worst);
  }
});

test("a result has its CSV and a tree to browse", async (t) => {
  const page = await visit(t, "#/lab?digits=6&repeats=1&strategy=minimax&threads=3&autostart=1");
  assert.equal(await data(page, "lab-result", "total"), "5801");
  const rows = (await downloaded(page, "Download CSV")).trim().split("\n");
  assert.deepEqual([rows.length, rows[0], rows[8]], [1297, "secret,guesses,sequence", "'0011,1,'0011"]);
  await page.getByText("Decision tree: 1,296 codes").click();
  await page.getByText("0 exact, 0 misplaced: 256 codes").waitFor();
});

test("Cancel ends the workers, and impossible rules are refused at once", async (t) => {
  const page = await visit(t, "#/lab?length=5&digits=10&repeats=1&threads=3");
  await press(page, "Run");
  await settles(() => page.workers().length, 3);
  await press(page, "Cancel");
  await settles(() => page.workers().length, 0);
  assert.equal(await page.getByTestId("lab-result").count(), 0);
  await alerted(await visit(t, "#/lab?length=6&digits=10&repeats=1&strategy=optimal"), "limit is 100,000 codes");
  await alerted(await visit(t, "#/lab?length=5&digits=4&repeats=0"), "5 places cannot be filled");
});

test("an earlier result can still be read after a cancelled run", async (t) => {
  const page = await visit(t, "#/lab?strategy=parts&autostart=1");
  await page.getByTestId("lab-result").waitFor();
  await choose(page, "Places", "6");
  await choose(page, "Digits", "6");
  await page.getByLabel("Repeats").check();
  await button(page, "Run").evaluate(async (run) => {
    run.click();
    await new Promise(requestAnimationFrame);
    run.nextElementSibling.click();
  });
  await page.getByText("Cancelled.").waitFor();
  await page.getByText("26,751").waitFor();
  assert.equal(await page.getByTestId("lab-result").count(), 0);
});

test("a round-robin's cell opens a sample game", async (t) => {
  const page = await visit(t, "#/lab?rivals=random,entropy&duels=100&autostart=1");
  await page.getByTestId("lab-result").waitFor();
  await press(page, "Play the duels");
  const cells = page.getByTestId("round-robin").getByRole("link");
  assert.match(await cells.nth(2).textContent(), /^(9\d|100)\.0%\d+\.\d–\d+\.\d$/);
  assert.equal(await data(page, "lab-result", "total"), "26424", "the earlier result stays");
  await cells.nth(2).click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("max");
  assert.equal(await result(page), "left");
  await page.goBack();
  await settles(() => cells.count(), 4);
});

test("only a search in this run is called proved, and a cancelled one keeps its best tree", async (t) => {
  for (const [prove, proved] of [["0", "false"], ["1", "true"]]) {
    const page = await visit(t, `#/lab?digits=6&repeats=1&strategy=optimal&prove=${prove}&autostart=1`);
    assert.deepEqual([await data(page, "lab-result", "total"), await data(page, "lab-result", "proved")], ["5625", proved]);
  }
  const page = await visit(t, "#/lab?repeats=1&prove=1&autostart=1");
  await page.locator("[data-testid=upper-bound][data-value^='5']").waitFor();
  await press(page, "Play the duels");
  await press(page, "Let it finish");
  await press(page, "Cancel");
  assert.equal(await data(page, "lab-result", "proved"), "false");
  await page.getByText("No tree is below").waitFor();
});

test("results outlast a visit elsewhere and a reload", async (t) => {
  const page = await visit(t, "#/lab?digits=6&repeats=1&strategy=minimax");
  await press(page, "Run");
  await page.getByTestId("lab-result").waitFor();
  await page.getByRole("link", { name: "History" }).click();
  await page.evaluate(() => (location.hash = "#/lab"));
  await page.getByText("5,801").waitFor();
  await page.reload();
  await page.getByText("5,801").waitFor();
  await choose(page, "Digits", "5");
  await press(page, "Run it again for the CSV");
  assert.equal((await downloaded(page, "Download CSV")).trim().split("\n").length, 1297);
});
