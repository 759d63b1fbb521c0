import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { alerted, allData, blockStorage, box, button, choose, data, enter, inSight, press, profile, result, settles, site, visit } from "./support/harness.js";

/** A course page on another origin, which notes what its frames say. */
async function host(t, frames, { origin = site.otherOrigin, ...options } = {}) {
  site.pages["/host.html"] = `<!doctype html><input autofocus><script>heard = []; onmessage = ({ data }) => heard.push(data)</script>${frames}<p style="height:3000px">`;
  const page = await (await profile(t, options)).newPage();
  await page.goto(`${origin}/host.html`);
  return page;
}

const frame = (address, attributes = "") => `<iframe src="${site.url}${address}" ${attributes} width="800" height="620"></iframe>`;
const heard = (page, type) => page.evaluate((type) => window.heard.filter((message) => (message.type ?? message.subject) === type), type);
const tell = (page, message) => page.evaluate((message) => frames[0].postMessage(message, "*"), message);

test("the host drives one of two frames by messages, with storage blocked", async (t) => {
  const page = await host(t, frame("#/?embed=1&seed=1&speed=max&paused=1&inspect=1") + frame("#/?embed=1"), { script: blockStorage });
  const [first, second] = [0, 1].map((index) => page.frameLocator("iframe").nth(index));
  await settles(async () => (await heard(page, "ready")).length, 2);
  assert.equal(await first.getByRole("navigation").count(), 0);
  await first.getByRole("region", { name: "Inspector" }).waitFor();
  for (const junk of [null, "start", { type: "start" }, { target: "guess-four", type: 7 }, { target: "guess-four", type: "other" }]) await tell(page, junk);
  await page.frames()[2].evaluate(() => parent.frames[0].postMessage({ target: "guess-four", type: "start" }, "*"));
  await page.waitForTimeout(500);
  assert.equal(await first.getByTestId("thread").count(), 0);
  await tell(page, { target: "guess-four", type: "start" });
  await button(first, "Resume").waitFor();
  await tell(page, { target: "guess-four", type: "step" });
  await settles(() => first.getByTestId("message").count(), 3);
  await tell(page, { target: "guess-four", type: "resume" });
  const expected = [{ source: "guess-four", type: "outcome", result: await result(first) }];
  await settles(() => heard(page, "outcome"), expected);
  assert.equal((await heard(page, "move")).length, await first.getByTestId("move").count());
  assert.equal(await second.getByTestId("move").count(), 0);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
});

test("a frame that has the focus but is out of sight does not scroll its host", async (t) => {
  const page = await host(t, frame("#/?embed=1&left=human&opens=right&in-head=1&paused=1&autostart=1&speed=max"));
  const inner = page.frameLocator("iframe");
  await button(inner, "Resume").waitFor();
  await box(inner, "Guess").click();
  await page.evaluate(() => scrollTo(0, 560));
  await tell(page, { target: "guess-four", type: "resume" });
  await inner.locator(".question input:focus").waitFor();
  assert.equal(await page.evaluate(() => scrollY), 560);
});

test("an embedded puzzle survives its host's reload, and tells the host nothing of its secret", async (t) => {
  // The test profile gives no storage to another origin's frames.
  const page = await host(t, frame("#/mastermind?embed=1&secret=9753&seed=424242&name=Ada&autostart=1"), { origin: new URL(site.url).origin });
  const inner = page.frameLocator("iframe");
  await enter(inner, "Guess", "0123");
  await settles(() => heard(page, "move"), [{ source: "guess-four", type: "move", number: 1 }]);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(window.heard)), /9753|424242|Ada/);
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await enter(inner, "Guess", "9753");
  assert.deepEqual([await result(inner), await inner.getByTestId("move").count()], ["won", 2]);
});

test("a frame keeps its game as its settings move on, and another page's frame does not get it", async (t) => {
  const sameOrigin = { origin: new URL(site.url).origin };
  const page = await host(t, frame("#/mastermind?embed=1&secret=9753&autostart=1"), sameOrigin);
  const inner = page.frameLocator("iframe");
  await enter(inner, "Guess", "9753");
  await press(inner, "Play again");
  await choose(inner, "Level", "medium");
  await inner.getByText("6 digits from").waitFor();
  await enter(inner, "Guess", "012345");
  await inner.getByTestId("move").waitFor();
  const standing = async () => [await allData(inner, "move", "guess"), await data(inner, "computer-points", "value")];
  const address = page.url();
  site.pages["/other.html"] = frame("#/mastermind?embed=1&autostart=1");
  await page.goto(`${sameOrigin.origin}/other.html`);
  assert.deepEqual((await standing())[1], "10");
  await page.goto(address);
  await settles(standing, [["012345"], "9"]);
  await Promise.all([page.waitForEvent("framenavigated"), page.frames()[1].evaluate(() => location.reload())]);
  await settles(standing, [["012345"], "9"]);
  assert.equal(await inner.getByRole("combobox", { name: "Level" }).inputValue(), "medium");
});

test("the height asked for follows width and open sections, never the frame's own height", async (t) => {
  const page = await host(t, frame("#/?embed=1&speed=max&autostart=1"));
  const inner = page.frameLocator("iframe");
  await result(inner);
  await page.locator("iframe").evaluate((frame) => (frame.height = 1500));
  await press(inner, "Inspector");
  await settles(async () => (await heard(page, "resize")).map(({ height }) => height), [620, 600]);
  assert.deepEqual((await heard(page, "lti.frameResize")).map(({ height }) => height), [620, 600]);
});

test("every page fits the width of a 320 by 400 frame, with the whole duel, or a game's board, in sight", async (t) => {
  for (const path of ["", "mastermind", "housie", "memory", "chess", "online", "lab", "history", "embed", "learn", "code", "assign", "homework", "mark"]) {
    const page = await visit(t, `#/${path}?embed=1&speed=max&autostart=1`, { viewport: { width: 320, height: 400 } });
    if (path === "") await result(page);
    const [wide, tall] = await page.locator("main").evaluate((main) => [main.scrollWidth > 320, main.scrollHeight > 400]);
    assert.ok(!wide && (!tall || path !== ""), path);
    const essential = { mastermind: ".entry", housie: ".numbers", memory: ".pads", chess: ".board" }[path];
    if (essential) await settles(() => inSight(page.locator(essential)), true);
    await page.close();
  }
});

test("controls can be chosen, and the strategies are still named", async (t) => {
  const page = await visit(t, "#/?embed=1&controls=start,step&left=parts");
  assert.deepEqual(await page.locator(".toolbar button").allTextContents(), ["Start", "Step"]);
  assert.deepEqual(await page.locator(".panel header b").allInnerTexts(), ["Most parts", "Entropy"]);
  assert.equal(await page.getByRole("combobox").count(), 0);
});

test("under allow-scripts alone the one file runs, and the site says what to change", async (t) => {
  const sandbox = 'sandbox="allow-scripts"';
  const page = await host(t, frame("guess-four.html#/?embed=1&speed=max&autostart=1", sandbox) + frame("#/?embed=1", sandbox), { serviceWorkers: "allow" });
  assert.match(await result(page.frameLocator("iframe").first()), /left|right/);
  await alerted(page.frameLocator("iframe").last(), "allow-same-origin");
});

test("the builder's snippet runs in a plain page as it does in the preview", async (t) => {
  const builder = await visit(t, "#/embed");
  await builder.getByText("A link cannot hide a secret").waitFor();
  await box(builder, "Left secret").fill("0012");
  await alerted(builder, "left-secret");
  await box(builder, "Left secret").fill("0 1 2 3");
  await choose(builder, "Speed", "max");
  await choose(builder, "Theme", "dark");
  await builder.getByLabel("Begin at once").check();
  await builder.getByRole("checkbox", { name: "Step", exact: true }).uncheck();
  const page = await host(t, await builder.getByTestId("snippet").inputValue());
  for (const inner of [builder, page].map((outer) => outer.frameLocator("iframe"))) {
    await result(inner);
    assert.deepEqual([await inner.getByTestId("secret").first().textContent(), await inner.locator("html").getAttribute("data-theme")], ["0123", "dark"]);
    await settles(() => button(inner, "Step").count(), 0);
  }
  await builder.getByLabel("Open the inspector").check();
  assert.match(await builder.getByTestId("snippet").inputValue(), /height="600"/);
});

test("the builder sets every experiment, warns of a frame that cannot work, and keeps its draft", async (t) => {
  const page = await visit(t, "#/embed");
  const snippet = () => page.getByTestId("snippet").inputValue();
  await choose(page, "Experiment", "drop");
  await box(page, "At message number").fill("5");
  await page.getByLabel("Deduplication").uncheck();
  await page.getByLabel("Resend").check();
  assert.match(await snippet(), /experiment=drop(:|%3A)5.*off=deduplication.*resend=1/);
  await page.getByRole("checkbox", { name: "Start" }).uncheck();
  await alerted(page, "can never start");
  const before = await snippet();
  await page.reload();
  assert.equal(await snippet(), before);
  await choose(page, "Game", "chess");
  await box(page, "FEN").fill("8/8/8/8/8/8/8/K7");
  await alerted(page, "no king");
});

test("a game with the inspector fits 800 by 600, and the host hears of a stall and a broken rule", async (t) => {
  for (const [query, type] of [["experiment=drop:5", "stall"], ["off=deduplication&experiment=duplicate", "violation"]]) {
    const frame = `<iframe width="800" height="600" style="border:0" src="${site.url}#/?embed=1&seed=5&autostart=1&speed=max&controls=none&${query}"></iframe>`;
    const page = await host(t, `<script>window.told = []; onmessage = ({ data }) => told.push(data.type);</script>${frame}`);
    await page.waitForFunction((type) => window.told.includes(type), type);
    const inner = page.frameLocator("iframe");
    await inner.getByTestId("message").first().waitFor({ state: "attached" });
    assert.ok(await inner.locator("main").evaluate((main) => main.scrollHeight <= main.clientHeight));
    assert.equal(await inner.getByRole("button", { name: /Drop next|Export/ }).count(), 0);
  }
});

test("a frame has its history and exports, and the game is there on the way back", async (t) => {
  const page = await host(t, frame("#/mastermind?embed=1&secret=9753&autostart=1"), { origin: new URL(site.url).origin });
  const inner = page.frameLocator("iframe");
  await enter(inner, "Guess", "9753");
  await press(inner, "Play again");
  await enter(inner, "Guess", "0012");
  await inner.getByTestId("move").waitFor();
  await press(inner, "History and export");
  const [download] = await Promise.all([page.waitForEvent("download"), press(inner, "Export CSV")]);
  assert.match(readFileSync(await download.path(), "utf8"), /mastermind/i);
  await press(inner, "Back to the game");
  await settles(() => allData(inner, "move", "guess"), ["0012"]);
});

test("Play again keeps the teacher's secret, and Start leads back to it from other rules", async (t) => {
  const inner = (await host(t, frame("#/mastermind?embed=1&secret=9753&seed=1&autostart=1"))).frameLocator("iframe");
  async function crackIt() {
    await enter(inner, "Guess", "9753");
    assert.equal(await result(inner), "won");
    await press(inner, "Play again");
    await inner.getByTestId("outcome").waitFor({ state: "detached" });
  }
  await crackIt();
  await crackIt();
  for (const level of ["medium", "easy"]) await choose(inner, "Level", level);
  await press(inner, "Start");
  await crackIt();
});

test("the builder sets Mastermind's custom rules, and drops them with the level", async (t) => {
  const page = await visit(t, "#/embed");
  const snippet = () => page.getByTestId("snippet").inputValue();
  await choose(page, "Game", "mastermind");
  await choose(page, "Level", "custom");
  for (const [label, value] of [["Places", "5"], ["Digits", "4"], ["Attempts", "7"]]) await choose(page, label, value);
  await page.getByLabel("Repeats").uncheck();
  await alerted(page, "do not go together");
  await choose(page, "Digits", "8");
  assert.match(await snippet(), /level=custom.*length=5.*digits=8.*attempts=7.*repeats=0/);
  await page.frameLocator("iframe").getByText(/5 .*digits from 0 to 7/).waitFor();
  await choose(page, "Level", "easy");
  await settles(async () => /length|digits|attempts|repeats/.test(await snippet()), false);
});
