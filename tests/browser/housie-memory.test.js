import assert from "node:assert/strict";
import { test } from "node:test";

import { allData, button, choose, data, press, result, setHidden, settles, visit } from "./support/harness.js";
import { storedRecords } from "./support/records.js";
import { playLevel, watchFlashes } from "./support/memory.js";

test("Housie calls quick presses once each, in order, and the first complete tickets win", async (t) => {
  const page = await visit(t, "#/housie?players=8&seed=3&speed=4&inspect=1&autostart=1");
  await settles(async () => [await page.getByTestId("ticket").count(), page.workers().length], [8, 9]);
  const tickets = await Promise.all((await page.getByTestId("ticket").all()).map((ticket) => allData(ticket, "cell", "number")));
  await page.locator(".numbers button").evaluateAll((all) => all.forEach((each) => [each, each].forEach((twice) => twice.click())));
  const last = Math.min(...tickets.map((ticket) => Math.max(...ticket)));
  assert.equal(await result(page), tickets.flatMap((ticket, index) => (Math.max(...ticket) === last ? index + 1 : [])).join());
  assert.deepEqual(await allData(page, "cell", "marked"), tickets.flat().map((number) => String(number <= last)));
  assert.equal((await allData(page, "message", "kind")).filter((kind) => kind === "announce").length, 8 * last);
  await settles(() => page.workers().length, 0);
});

test("Housie's Draw survives a reload, and Auto plays to the end", async (t) => {
  const page = await visit(t, "#/housie?autostart=1&speed=max");
  await press(page, "Draw");
  await page.getByText("Barrier: 2 of 2").waitFor();
  const before = [await allData(page, "cell", "number"), await page.locator(".ball").textContent()];
  await page.reload();
  await settles(async () => [await allData(page, "cell", "number"), await page.locator(".ball").textContent()], before);
  await press(page, "Auto");
  assert.match(await result(page), /^(1|2|1,2)$/);
});

test("Memory grows its sequence, scores by difficulty and keeps a top score by name", async (t) => {
  const page = await visit(t, "#/memory?level=hard&name=Ada", { script: watchFlashes });
  await page.getByTestId("pad").first().click();
  await press(page, "Start");
  const [first, second] = [await playLevel(page), await playLevel(page, { byKeys: true })];
  assert.deepEqual([first.length, second.length, second[0]], [1, 2, first[0]]);
  await page.reload();
  await page.locator("[data-phase=repeat]").waitFor();
  await choose(page, "Difficulty", "medium");
  await playLevel(page);
  assert.deepEqual([await data(page, "score", "value"), await data(page, "mistakes", "value")], ["1800", "0"]);
  for (let mistake = 0; mistake < 3; mistake += 1) await playLevel(page, { well: false });
  assert.equal(await result(page), "1800");
  await page.reload();
  await page.getByTestId("top-scores").getByRole("row", { name: "Ada 1,800" }).waitFor();
});

test("a hidden tab pauses Memory, and a seeded game is unranked", async (t) => {
  const page = await visit(t, "#/memory?seed=77777&pads=9&autostart=1", { script: watchFlashes });
  await setHidden(page, true);
  await button(page, "Resume").waitFor();
  await setHidden(page, false);
  await playLevel(page);
  assert.doesNotMatch(page.url(), /77777/);
  await press(page, "Quit");
  await press(page, "Yes, quit");
  assert.deepEqual([await result(page), await page.getByTestId("pad").count()], ["100", 9]);
  await settles(async () => (await storedRecords(page)).map((json) => JSON.parse(json).marks.includes("supplied")), [true]);
  await page.reload();
  await page.getByText("No ranked score yet").waitFor();
});

test("Memory waits in a tab that opens hidden, and is unranked when stepped or at another speed", async (t) => {
  const page = await visit(t, "#/memory?autostart=1", { script: () => Object.defineProperty(document, "hidden", { value: true }) });
  await button(page, "Resume").waitFor();
  assert.equal(await page.getByText("Unranked").count(), 0);
  await press(page, "Step");
  await page.getByText("the speed was changed").waitFor();
  await (await visit(t, "#/memory?autostart=1&speed=0.5")).getByText("the speed was changed").waitFor();
});

test("a restart during the showing cancels the old flashes, and Mute stops the tones", async (t) => {
  const countTones = "window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.tones += 1)";
  const page = await visit(t, "#/memory", { script: `${countTones}; (${watchFlashes})()` });
  await press(page, "Start");
  await playLevel(page);
  await page.waitForFunction(() => window.flashTimes.length === 2);
  await page.getByLabel("Mute").check();
  await press(page, "Start");
  const [flashes, tones] = await page.evaluate(() => [window.flashTimes.length, window.tones]);
  await page.locator("[data-phase=repeat]").waitFor();
  await page.waitForTimeout(1200);
  assert.ok(tones > 0);
  assert.deepEqual(await page.evaluate(() => [window.flashTimes.length, window.tones]), [flashes + 1, tones]);
});

test("a flash stays under the thresholds of WCAG 2.3.1", async (t) => {
  const page = await visit(t, "#/memory?pads=9", { viewport: { width: 1920, height: 1200 } });
  const pads = await page.getByTestId("pad").evaluateAll((pads) =>
    pads.map((pad) => {
      const colour = () => getComputedStyle(pad).backgroundColor.match(/\d+/g).map(Number);
      const pale = colour();
      pad.dataset.lit = "true";
      return { pale, bright: colour(), area: pad.querySelector(".lamp").offsetWidth ** 2 + 4 * 4 * 240 };
    }),
  );
  const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  assert.equal(pads.length, 9);
  for (const { pale, bright, area } of pads) {
    assert.ok(Math.abs(luminance(pale) - luminance(bright)) < 0.1 && String(pale) !== String(bright), `${pale} to ${bright}`);
    assert.ok(linear(bright[0]) / bright.map(linear).reduce((a, b) => a + b) < 0.8 && area < 21_824);
  }
});
