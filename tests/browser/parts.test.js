// The program comes in parts. These tests hold a part back, break it, or count what a first visit needs.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { alerted, allData, assertAccessible, box, button, data, enter, inSight, ownSite, press, profile, result, settles, site as usualSite, visit } from "./support/harness.js";
import { DIST } from "./support/site.js";

const PERSON = "#/?left=human&right=random&opens=left&right-secret=9876&seed=3&speed=max";
// A part that a test has refused makes the page read index.html again, so each file counts once.
const kilobytes = (site) => [...new Map(site.requests.map(({ name, bytes }) => [name, bytes])).values()].reduce((sum, bytes) => sum + bytes) / 1000;
const partOf = (name) => (name.startsWith("all-parts") ? "all" : /^part-(\w+)-/.exec(name)?.[1]);
const guesses = (page) => page.getByTestId("panel-left").getByTestId("move").count();

/** Keeps a part from arriving until the function that this returns is called. */
async function holdBack(context, part) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route(new RegExp(`/(part-${part}|all-parts)-`), (route) => released.then(() => route.continue()));
  return release;
}

test("the first move needs no part, and at most 300 KB", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => !name.includes("part") && bytes;
  const page = await visit(t, "", { url: site.url });
  await press(page, "Start");
  await page.getByTestId("move").first().waitFor();
  assert.ok(kilobytes(site) <= 300, `${kilobytes(site)} KB`);
});

const FIRST_VISITS = [
  ["#/?left=human", ["guess_four"], (page) => box(page, "Guess")],
  ["#/?inspect=1", ["inspector"], (page) => page.getByRole("region", { name: "Inspector" })],
  ["#/mastermind", ["mastermind"], (page) => box(page, "Guess")],
  ["#/housie", ["housie"], (page) => button(page, "Start")],
  ["#/memory", ["memory"], (page) => button(page, "Start")],
  ["#/chess", ["chess"], (page) => box(page, "Move")],
  ["#/lab", ["lab"], (page) => button(page, "Run")],
  ["#/history", ["history"], (page) => page.getByLabel("Import JSON")],
  ["#/online", ["online"], (page) => box(page, "Server address")],
  ["#/embed", ["embed"], (page) => page.getByRole("combobox").first()],
  ["#/learn", ["learn"], (page) => page.getByTestId("lesson").first()],
  ["#/learn?lesson=two-locks", ["learn"], (page) => page.getByTestId("choice").first()],
  ["#/code", ["code"], (page) => box(page, "Program")],
  ["#/assign?tasks=one-turn", ["assign"], (page) => button(page, "Download SCORM package")],
  ["#/homework?tasks=one-turn", ["homework", "lesson"], (page) => page.getByTestId("choice").first()],
  ["#/homework?tasks=reliable", ["homework", "workbench"], (page) => box(page, "Program")],
  ["#/mark", ["mark"], (page) => page.getByLabel("Choose files")],
];

for (const [fragment, parts, mainControl] of FIRST_VISITS) {
  test(`${fragment} has its main control within 450 KB`, async (t) => {
    const site = await ownSite(t);
    // scripts/build weighs each page with its worker. The control must be there without it.
    site.edit = (name, bytes) => (!partOf(name) || parts.includes(partOf(name))) && !name.includes("worker") && bytes;
    // The builder's preview is a whole second page, which a browser would take from its cache.
    const context = await profile(t);
    await context.route(/\?preview/, (route) => route.abort());
    const page = await visit(t, fragment, { url: site.url, context });
    await mainControl(page).waitFor({ state: "attached" });
    assert.ok(kilobytes(site) <= 450, `${kilobytes(site)} KB`);
  });
}

test("the front page uses no rule of the styles that come with the parts", async (t) => {
  const css = readFileSync(`${DIST}/${readdirSync(DIST).find((name) => name.endsWith(".css"))}`, "utf8");
  const page = await visit(t, "#/?seed=1&speed=max&bogus=1");
  const rulesInUse = () => page.evaluate((css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const selectors = (rules) => [...rules].flatMap((rule) => (rule.selectorText ? [rule.selectorText] : selectors(rule.cssRules ?? [])));
    return selectors(sheet.cssRules).filter((selector) => document.querySelector(selector.replace(/::[\w-]+/g, "")));
  }, css);
  assert.deepEqual(await rulesInUse(), []);
  await press(page, "Start");
  await result(page);
  assert.deepEqual(await rulesInUse(), []);
  await press(page, "Inspector");
  await page.getByTestId("message").first().waitFor();
  assert.notDeepEqual(await rulesInUse(), []);
});

test("an inspector that cannot be loaded says so, spares the game, and can be tried again", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => !["inspector", "all"].includes(partOf(name)) && bytes;
  const page = await visit(t, "#/?seed=1&paused=1&autostart=1", { url: site.url });
  await press(page, "Inspector");
  await alerted(page, "Check the connection");
  await assertAccessible(page);
  await press(page, "Next move");
  await page.getByTestId("move").waitFor();
  site.edit = (_name, bytes) => bytes;
  await press(page, "Try again");
  await page.getByTestId("message").first().waitFor();
  assert.equal(await page.getByTestId("move").count(), 1);
});

test("one press of Try again brings both halves of a person's seat", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => !partOf(name) && bytes;
  const page = await visit(t, PERSON, { url: site.url });
  await settles(() => button(page, "Try again").count(), 2);
  site.edit = (_name, bytes) => bytes;
  await button(page, "Try again").first().click();
  await box(page, "Your secret").waitFor();
  await box(page, "Guess").waitFor();
});

test("on a phone, an inspector that arrives late comes into view", async (t) => {
  const context = await profile(t, { viewport: { width: 360, height: 640 } });
  const release = await holdBack(context, "inspector");
  const page = await visit(t, "", { context });
  await press(page, "Inspector");
  await page.getByText("Loading…").waitFor();
  release();
  await settles(() => inSight(page.locator(".inspector .threads")), true);
  assert.equal(await page.getByRole("group", { name: "Left player’s list" }).evaluate((list) => list.scrollTop), 0);
});

test("with no service worker, an open tab still reaches every page once the network has gone", async (t) => {
  const site = await ownSite(t);
  const page = await visit(t, "", { url: site.url });
  await settles(() => data(page, "offline", "state"), "unavailable");
  site.close();
  await press(page, "Inspector");
  await press(page, "Start");
  await page.getByTestId("message").first().waitFor();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByTestId("lesson").first().waitFor();
});

test("a part that has gone with an older build asks for a reload", async (t) => {
  const site = await ownSite(t);
  const page = await visit(t, "", { url: site.url });
  const redeployed = (name, bytes) => !partOf(name) && (name === "index.html" ? String(bytes).replace('data-build="', 'data-build="next') : bytes);
  site.edit = redeployed;
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await alerted(page, "has been updated");
  await assertAccessible(page);

  site.edit = (_name, bytes) => bytes;
  const code = await visit(t, "#/code", { url: site.url });
  await box(code, "Program").waitFor();
  site.edit = redeployed;
  await press(code, "Check");
  await alerted(code, "has been updated");
});

test("a page that arrives after the reader has gone elsewhere stays away", async (t) => {
  const context = await profile(t);
  const release = await holdBack(context, "learn");
  const page = await visit(t, "", { context });
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByText("Loading…").waitFor();
  await page.getByRole("link", { name: "Code", exact: true }).click();
  await box(page, "Program").fill("# mine");
  await Promise.all([page.waitForResponse(/part-learn/), release()]);
  await page.evaluate(() => new Promise(requestIdleCallback));
  assert.equal(await box(page, "Program").inputValue(), "# mine");
  await page.goBack();
  await page.getByTestId("lesson").first().waitFor();
});

async function guessBeforeSavingIsPossible(t) {
  const context = await profile(t);
  const release = await holdBack(context, "records");
  const page = await visit(t, PERSON, { context });
  await enter(page, "Guess", "0123");
  await settles(() => guesses(page), 1);
  return { page, release };
}

test("a guess that is made before saving is possible is saved once it is", async (t) => {
  const { page, release } = await guessBeforeSavingIsPossible(t);
  release();
  await page.waitForFunction(() => Object.values(sessionStorage).some((text) => text.includes("0123")));
  await page.reload();
  await settles(() => guesses(page), 1);
});

test("a game that is left before saving is possible is there on the way back", async (t) => {
  const { page, release } = await guessBeforeSavingIsPossible(t);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByTestId("panel-left").waitFor({ state: "detached" });
  release();
  await page.getByTestId("lesson").first().waitFor();
  await page.goBack();
  await settles(() => guesses(page), 1);
});

test("a game that ends while it cannot be saved reaches the history when the network is back", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => !["records", "all"].includes(partOf(name)) && bytes;
  const page = await visit(t, PERSON, { url: site.url });
  await enter(page, "Guess", "9876");
  await result(page);
  await page.getByText("Not saving yet").waitFor();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByTestId("lesson").first().waitFor();
  site.edit = (_name, bytes) => bytes;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await settles(() => page.evaluate(async () => (await window.readRecords()).length), 1);
});

test("changing the theme while a page is on its way does not count as a visit", async (t) => {
  const context = await profile(t);
  await holdBack(context, "learn");
  const page = await context.newPage();
  await page.goto(`${usualSite.url}#/learn`);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await settles(() => page.evaluate(() => document.documentElement.dataset.theme), "dark");
  assert.equal(await page.evaluate(() => history.state ?? null), null);
});

test("a game that cannot be saved says so, until it can", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => !["records", "all"].includes(partOf(name)) && bytes;
  const page = await visit(t, PERSON, { url: site.url });
  await enter(page, "Guess", "0123");
  await page.getByText("Not saving").waitFor();
  site.edit = (_name, bytes) => bytes;
  await enter(page, "Guess", "4567");
  await page.getByText("Not saving").waitFor({ state: "detached" });
  await enter(page, "Guess", "9876");
  await result(page);
  await page.getByRole("link", { name: "History" }).first().click();
  await page.getByTestId("totals").waitFor();
});

test("a person's guesses are replayed from a link's schedule", async (t) => {
  const schedule = encodeURIComponent('1-3,r{"choose":{"turn":1,"guess":"0123"}}');
  const page = await visit(t, `${PERSON}&inspect=0&autostart=1&schedule=${schedule}`);
  await settles(() => guesses(page), 1);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("every page can be visited twice in one tab, though their parts overlap", async (t) => {
  const page = await visit(t, "#/?seed=1&speed=max&autostart=1");
  const winner = await result(page);
  const moves = await allData(page, "move", "guess");
  for (const [fragment, , mainControl] of [...FIRST_VISITS, ...FIRST_VISITS]) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await mainControl(page).waitFor({ state: "attached" });
  }
  await page.evaluate(() => (location.hash = "#/?seed=1&speed=max&autostart=1"));
  assert.deepEqual([await result(page), await allData(page, "move", "guess")], [winner, moves]);
});
