import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { alerted, allData, assertAccessible, box, button, choose, data, downloaded, inSight, ownSite, press, profile, result, settles, visit } from "./support/harness.js";

const COMMIT = "#/code?exercise=commit&language=javascript";
const MODEL = readFileSync("tests/course/commit/model.js", "utf8");
/** Its coordinator commits, and tells the players to abort. It fails every stage at once. */
const LIAR = `function onRequest(me) {
  me.disk.begun = true;
  for (const player of me.peers) me.send({ kind: "prepare" }, player);
}

function onMessage(me, message) {
  if (message.kind === "prepare") {
    me.send({ kind: "vote", yes: me.willing }, me.sender);
  } else if (message.kind === "vote") {
    me.votes = [...(me.votes ?? []), message.yes];
    me.diary = [...(me.diary ?? []), "a vote has come from " + me.sender];
    console.log("votes:", me.votes.length);
    if (me.votes.length < 2) return;
    const commit = !me.votes.includes(false);
    me.report({ kind: "decide", commit });
    for (const player of me.peers) me.send({ kind: "decision", commit: false }, player);
  } else {
    me.report({ kind: "decide", commit: message.commit });
  }
}
`;

const text = (page) => box(page, "Program").inputValue();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const named = (page, hook, name) => page.locator(`[data-testid=${hook}][data-name=${name}]`);
const step = (page) => data(page, "position", "step").then(Number);
const ranLines = (page) => page.locator(".ran-line").allTextContents().then((lines) => lines.join(""));

async function restore(page, source) {
  await page.getByRole("button", { name: "Earlier versions" }).click();
  await page.getByTestId("version").filter({ hasText: source.trim() }).getByRole("button", { name: "Restore" }).click();
  await settles(() => text(page), source);
}

async function showFailure(page) {
  await box(page, "Program").fill(LIAR);
  await press(page, "Check");
  await named(page, "stage", "reliable").getByRole("button", { name: "Show the run" }).click();
  await page.getByTestId("breach").waitFor();
}

test("every exercise is listed by week, and opens with its handout, its picture and its stages", async (t) => {
  const page = await visit(t, "#/code?language=javascript");
  const names = await allData(page, "exercise", "name");
  assert.deepEqual(names.toSorted(), readdirSync("course").filter((file) => !/^kind: lesson/m.test(readFileSync(`course/${file}`, "utf8"))).map((file) => file.replace(".md", "")).sort());
  await assertAccessible(page);
  for (const name of names) {
    await named(page, "exercise", name).getByRole("link").click();
    await page.getByTestId("picture").first().waitFor();
    assert.match(await text(page), /function on/, name);
    await assertAccessible(page);
    await tab(page, "Stages");
    assert.match(await page.getByTestId("stage").first().innerText(), /\?/, name);
    await tab(page, "Exercises");
  }
});

test("each exercise and language keeps its program, through Back, a reload, Starter and a second tab", async (t) => {
  const context = await profile(t);
  const page = await visit(t, COMMIT, { context });
  await box(page, "Program").fill("// commit\n");
  await choose(page, "Language", "python");
  await box(page, "Program").fill("# commit\n");
  await choose(page, "Language", "javascript");
  await tab(page, "Exercises");
  await named(page, "exercise", "register").getByRole("link").click();
  await page.getByTestId("handout").filter({ hasText: "linearizable" }).waitFor();
  await box(page, "Program").fill("// register\n");
  await page.goBack();
  await settles(() => text(page), "// commit\n");

  await press(page, "Starter");
  await box(page, "Program").fill("// second thoughts\n");
  await press(page, "Starter");
  await page.reload();
  for (const expected of ["// second thoughts\n", "// commit\n"]) await restore(page, expected);
  assert.equal(await text(await visit(t, "#/code?exercise=commit&language=python", { context })), "# commit\n");
  assert.equal(await text(await visit(t, "#/code?exercise=register&language=javascript", { context })), "// register\n");
});

test("version 1 of the course's programs and progress opens, and progress is that of the saved text", async (t) => {
  const page = await visit(t, "#/learn");
  await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(readFileSync("tests/fixtures/course-programs-v1.json", "utf8")));
  await page.getByRole("link", { name: "Code", exact: true }).click();
  const passed = (name) => named(page, "exercise", name).getAttribute("data-passed");
  assert.deepEqual([await passed("commit"), await passed("register")], ["2", "0"]);
  await named(page, "exercise", "commit").getByRole("link").click();
  await settles(() => text(page), "// my commit\n");
  for (const expected of ["// earlier\n", "# earliest\n"]) await restore(page, expected);
  assert.equal(await passed("commit"), "0");

  await choose(page, "Language", "javascript");
  await press(page, "Starter");
  await press(page, "Check");
  await settles(() => allData(page, "stage", "verdict"), ["pass", "fail", "fail", "fail"]);
  await page.reload();
  assert.equal(await passed("commit"), "1");
});

test("a failing run stands beside the code, with its evidence, variables, lines and output", async (t) => {
  const page = await visit(t, COMMIT, { viewport: { width: 1366, height: 650 } });
  await showFailure(page);
  for (const part of [page.locator(".editor"), page.getByTestId("breach"), page.getByTestId("step").last(), button(page, "Drop next")]) {
    await settles(() => inSight(part), true);
  }
  assert.match((await page.getByTestId("evidence").allTextContents()).join(), /coordinator.*true.*false/);
  await page.getByTestId("evidence").first().click();
  await settles(() => step(page), Number(await page.getByTestId("evidence").first().getAttribute("data-step")));
  const votes = named(page, "thread", "coordinator").getByTestId("variable").filter({ hasText: "votes" });
  assert.match(await votes.textContent(), /\[ ?true ?\] → \[ ?true, ?true ?\]/);
  assert.match(await page.getByTestId("variable").filter({ hasText: "diary" }).locator("ins").textContent(), /^\W+a vote has come from [ab]\W+$/);
  assert.equal(await data(page, "disk", "changed"), "false");
  assert.match(await ranLines(page), /const commit/);
  assert.doesNotMatch(await ranLines(page), /me\.willing/);
  assert.match(await page.getByTestId("output").textContent(), /votes: 2/);
  for (const [width, colorScheme] of [[1366, "light"], [714, "dark"], [360, "light"]]) {
    await page.setViewportSize({ width, height: 650 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await assertAccessible(page);
  }
  await box(page, "Program").fill(`\n${LIAR}`);
  await settles(() => ranLines(page), "");
});

test("one press tries the failing run again, and says whether it still fails", async (t) => {
  const page = await visit(t, COMMIT);
  await showFailure(page);
  for (const [source, fails] of [[`// Not mended.\n${LIAR}`, "true"], [LIAR.replace("commit: false", "commit"), "false"]]) {
    await box(page, "Program").fill(source);
    await press(page, "Retry the failing run");
    await settles(() => data(page, "retrial", "fails"), fails);
  }
});

test("the playground takes requests and every fault by hand, and a sound program comes through", async (t) => {
  const page = await visit(t, `${COMMIT}&paused=1&speed=max`);
  const act = async (name) => {
    const before = await step(page);
    await page.getByRole("button", { name }).first().click();
    await settles(() => step(page), before + 1);
  };
  await box(page, "Program").fill(MODEL);
  await press(page, "Run");
  await press(page, "Resume");
  assert.equal(await result(page), "done");
  assert.equal(await data(page, "messages", "sent"), await data(page, "messages", "model"));

  await choose(page, "Scenario", "1");
  await settles(() => step(page), 3);
  for (const name of [/^Request/, /^Delay #/, /^Copy #/, /^Drop #/, /^End timer/, /^Deliver #/, "Crash a"]) await act(name);
  assert.equal(await named(page, "thread", "a").getAttribute("data-up"), "false");
  for (const name of ["Restart a", "Cut off b"]) await act(name);
  assert.match(await page.getByTestId("partition").textContent(), /b \| coordinator, a/);
  await act("Heal");

  await page.getByTestId("cluster").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.getByTestId("cluster").boundingBox();
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.up();
  assert.match(await page.getByTestId("partition").textContent(), /coordinator \| a, b/);
  await assertAccessible(page);
  await act("Heal");
  await press(page, "Resume");
  assert.equal(await result(page), "done");
  assert.match(await downloaded(page, "Export Mermaid"), /coordinator/);

  await page.getByTestId("step").first().click();
  await press(page, "Branch here");
  await settles(() => page.getByTestId("step").count(), 3);
});

test("a link carries the run and its step, waits to be asked, and a clicker drives it", async (t) => {
  const context = await profile(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const page = await visit(t, COMMIT, { context });
  await showFailure(page);
  await press(page, "Back");
  const [shown, sentence] = [await step(page), await page.getByTestId("moment").textContent()];
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
  await box(page, "Program").fill("// mine\n");

  const linked = await visit(t, `${link}&autostart=1`, { context });
  assert.deepEqual([await text(linked), linked.workers().length], [LIAR, 0]);
  await press(linked, "Open the run");
  await settles(() => linked.getByTestId("moment").textContent(), sentence);
  await box(linked, "Program").fill("// theirs, edited\n");
  await choose(linked, "Language", "python");
  assert.equal(await text(page), "// mine\n");
  await press(linked, "Undo");
  await settles(() => text(linked), "// theirs, edited\n");

  const projected = await visit(t, `${link}&projector=1`, { viewport: { width: 1024, height: 768 } });
  await button(projected, "Open the run").waitFor();
  for (const [key, expected] of [["PageDown", shown], ["PageUp", shown - 1], ["PageDown", shown], ["PageDown", shown + 1]]) {
    await projected.keyboard.press(key);
    await settles(() => step(projected), expected);
  }
  assert.ok(await inSight(projected.getByTestId("excerpt")));
  const smallest = await projected.locator(".run *").evaluateAll((all) => Math.min(...all.filter((each) => each.checkVisibility()).map((each) => parseFloat(getComputedStyle(each).fontSize))));
  assert.ok(smallest >= 22, `${smallest} px`);
  await assertAccessible(projected);

  const damaged = await visit(t, link.replace(/run=[^&]+/, "run=nonsense"));
  await press(damaged, "Open the run");
  await alerted(damaged, /link/);
});

test("an exercise that cannot be loaded says so and can be tried again, and its handout is never HTML", async (t) => {
  const site = await ownSite(t);
  site.edit = (name, bytes) => name !== "course-commit.md" && bytes;
  const page = await visit(t, COMMIT, { url: site.url });
  await alerted(page, "Check the connection");
  await assertAccessible(page);
  site.edit = (name, bytes) => (name === "course-commit.md" ? String(bytes).replace("a: prepare", "a: <img src=x>") : bytes);
  await press(page, "Try again");
  await page.getByTestId("picture").filter({ hasText: "<img src=x>" }).waitFor();
  await alerted(await visit(t, "#/code?exercise=nothing"), /“exercise”.*commit/);
});

test("an exercise opens offline and in the one-file edition, and leaving it ends its check", async (t) => {
  const site = await ownSite(t);
  const offline = await visit(t, "#/learn", { url: site.url, serviceWorkers: "allow" });
  await offline.locator("[data-testid=offline][data-state=ready]").waitFor({ state: "attached" });
  site.close();
  await offline.goto(site.url + COMMIT);
  await offline.getByTestId("picture").waitFor();

  const page = await visit(t, COMMIT, { url: pathToFileURL(resolve("dist/guess-four.html")).href });
  await page.getByTestId("picture").waitFor();
  await box(page, "Program").fill(MODEL);
  await press(page, "Check");
  await tab(page, "Exercises");
  await named(page, "exercise", "register").getByRole("link").click();
  await page.getByTestId("handout").filter({ hasText: "linearizable" }).waitFor();
  await settles(() => page.workers().length, 0);
  assert.deepEqual(await page.locator("[data-verdict]").count(), 0);
});
