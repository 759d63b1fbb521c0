import assert from "node:assert/strict";
import { test } from "node:test";

import { alerted, blockStorage, box, button, choose, press, profile, result, settles, site, visit } from "./support/harness.js";

/** A course page on another origin, which notes what its frames say. */
async function host(t, frames, options) {
  site.pages["/host.html"] = `<!doctype html><input autofocus><script>heard = []; onmessage = ({ data }) => heard.push(data)</script>${frames}<p style="height:3000px">`;
  const page = await (await profile(t, options)).newPage();
  await page.goto(`${site.otherOrigin}/host.html`);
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
  assert.deepEqual(await page.evaluate(() => [document.activeElement.tagName, scrollY]), ["INPUT", 0]);
});

test("the height asked for follows width and open sections, never the frame's own height", async (t) => {
  const page = await host(t, frame("#/?embed=1&speed=max&autostart=1"));
  const inner = page.frameLocator("iframe");
  await result(inner);
  await page.locator("iframe").evaluate((frame) => (frame.height = 1500));
  await press(inner, "Inspector");
  await settles(async () => (await heard(page, "resize")).map(({ height }) => height), [620, 1220]);
  assert.deepEqual((await heard(page, "lti.frameResize")).map(({ height }) => height), [620, 1220]);
});

test("every page fits 320 by 400 with no page-level scrollbar, and controls can be chosen", async (t) => {
  for (const path of ["", "mastermind", "housie", "memory", "chess", "online", "lab", "history", "embed"]) {
    const page = await visit(t, `#/${path}?embed=1&controls=start,step`, { viewport: { width: 320, height: 400 } });
    assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [320, 400]);
    if (path === "") {
      assert.deepEqual(await page.locator(".toolbar button").allTextContents(), ["Start", "Step"]);
      assert.ok(await page.locator("main").evaluate((main) => main.scrollHeight <= main.clientHeight));
    }
    await page.close();
  }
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
  await builder.getByRole("checkbox", { name: "Step" }).uncheck();
  const page = await host(t, await builder.getByTestId("snippet").inputValue());
  for (const inner of [builder, page].map((outer) => outer.frameLocator("iframe"))) {
    await result(inner);
    assert.deepEqual([await inner.getByTestId("secret").first().textContent(), await inner.locator("html").getAttribute("data-theme")], ["0123", "dark"]);
    await settles(() => button(inner, "Step").count(), 0);
  }
});
