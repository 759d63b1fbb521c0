import assert from "node:assert/strict";
import { test } from "node:test";

import { alerted, allData, assertAccessible, blockStorage, button, data, inSight, profile, press, settles, site, visit } from "./support/harness.js";
import { learnASolution, solveTheFirstLesson, solveWith } from "./support/lessons.js";

const solved = async (page) => (await allData(page, "lesson", "solved")).filter((each) => each === "true").length;

test("every lesson is solved and mended on screen, on real workers, and the list remembers", async (t) => {
  const page = await visit(t, "#/learn");
  const names = await allData(page, "lesson", "name");
  assert.ok(names.length >= 24);
  await assertAccessible(page);
  await page.getByTestId("lesson").first().getByRole("link").click();
  for (const [index, name] of names.entries()) {
    await page.waitForURL(new RegExp(`lesson=${name}`));
    await page.getByRole("heading", { level: 1, name: new RegExp(`^${index + 1}\\.`) }).waitFor();
    assert.equal(await data(page, "goal", "met"), "false");
    await solveWith(page, (await learnASolution(page)).choices);
    for (const repair of await page.getByTestId("repair").all()) await repair.getByRole("button").click();
    const verdicts = await allData(page, "repair", "verdict");
    assert.ok(verdicts.length === 0 || (verdicts.includes("holds") && verdicts.includes("breaks")), name);
    await page.getByTestId("idea").waitFor();
    await settles(async () => page.workers().length, await page.getByTestId("lesson-thread").filter({ hasNotText: "crashed" }).count());
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.match(await page.getByRole("link", { name: /^Write it yourself/ }).getAttribute("href"), /^#\/code\?exercise=\w/);
    if (index % 6 === 5) await assertAccessible(page);
    const isLast = index + 1 === names.length;
    assert.equal(await page.getByText("That was the last lesson").count(), Number(isLast));
    await page.getByRole("link", { name: isLast ? "Back to the list" : /^Next/ }).click();
  }
  await page.reload();
  await settles(() => solved(page), names.length);
});

test("a shown solution does not count, and a run survives a reload, Undo and Reset", async (t) => {
  const page = await visit(t, "#/learn?lesson=lost-update&seed=4", { viewport: { width: 360, height: 740 } });
  for (let step = 0; step < 2; step += 1) await page.getByTestId("choice").first().click();
  await page.getByTestId("message").waitFor();
  const told = await page.locator(".latest").textContent();
  await press(page, "Hint");
  await page.getByTestId("hint").waitFor();
  await assertAccessible(page);
  await press(page, "Show a solution");
  await press(page, "To the end");
  await page.getByText("Shown, not solved").waitFor();
  await page.reload();
  assert.equal(await page.locator(".latest").textContent(), told);
  await press(page, "Reset");
  await settles(() => page.getByTestId("message").count(), 0);
  await page.getByRole("link", { name: "All lessons" }).click();
  await page.getByTestId("lesson").first().waitFor();
  assert.equal(await solved(page), 0);
});

test("the keyboard alone solves a lesson, with storage blocked", async (t) => {
  const page = await visit(t, "#/learn?lesson=one-turn", { script: blockStorage });
  await page.getByText("nothing is kept").waitFor();
  await page.getByTestId("choice").first().focus();
  while ((await data(page, "goal", "met")) === "false") {
    await page.keyboard.press("Enter");
    await page.locator(".deciding h2:focus").waitFor();
    await page.keyboard.press("Tab");
  }
  await page.getByTestId("idea").waitFor();
});

test("a lesson in a frame tells its host, and an unknown one is named", async (t) => {
  const page = await visit(t, "#/history");
  await page.setContent(`<script>window.told = []; onmessage = ({ data }) => told.push(data);</script>
    <iframe width="800" height="860" src="${site.url}?framed#/learn?lesson=one-turn&embed=1"></iframe>`);
  await solveTheFirstLesson(page.frameLocator("iframe"));
  await page.waitForFunction(() => window.told.some(({ type, lesson }) => type === "solved" && lesson === "one-turn"));
  await alerted(await visit(t, "#/learn?lesson=lunch"), "one-turn");
});

test("the diagram draws the learner's run, and nothing that the workers did unasked", async (t) => {
  const page = await visit(t, "#/learn?lesson=one-turn&seed=1");
  await settles(() => page.workers().length, 3);
  await page.waitForTimeout(500);
  await page.getByTestId("choice").first().click();
  for (let step = 0; step < 3; step += 1) await page.getByRole("button", { name: /^Deliver/ }).click();
  await settles(() => page.locator(".event b").allInnerTexts(), ["all start", "job think", "guess(6)", "answer(yes)", "report(yes)"]);
});

test("at 1366 by 768 the picture is in view, with the deadlock in it and each line in its sender's colour", async (t) => {
  const page = await visit(t, "#/learn?lesson=both-wait", { viewport: { width: 1366, height: 768 } });
  await press(page, "Show a solution");
  await press(page, "To the end");
  const stuck = await page.locator("[data-sort=pending]").all();
  assert.equal(stuck.length, 2);
  for (const thread of stuck) {
    assert.match(await thread.textContent(), /waits for answer queued: question/);
    await settles(() => inSight(thread.locator("p")), true);
  }
  const colours = await page.getByTestId("message").evaluateAll((all) => all.map((message) => {
    const sender = [...document.querySelectorAll(".lane-names b")].find((name) => name.textContent === message.dataset.from);
    return getComputedStyle(message.querySelector("svg")).stroke === getComputedStyle(sender).color;
  }));
  assert.deepEqual(new Set(colours), new Set([true]));
});

test("on a phone a double tap is one choice, and the repairs come where the choices were", async (t) => {
  const page = await visit(t, "#/learn?lesson=two-generals", { viewport: { width: 360, height: 740 }, hasTouch: true });
  const { choices } = await learnASolution(page);
  await page.getByTestId("choice").first().dblclick();
  assert.equal(await page.locator("[data-step]").count(), 1);
  await press(page, "Reset");
  for (const name of choices.slice(0, -1)) await press(page, name);
  const touch = await page.context().newCDPSession(page);
  // The taps carry their own times: a second after the last click, and 120 ms apart.
  const began = Date.now() / 1000 + 1;
  const tap = async (target, timestamp) => {
    const { x, y } = await target.boundingBox();
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }], timestamp });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.06 });
  };
  const repair = (place) => page.getByTestId("repair").nth(place);
  await tap(button(page, choices.at(-1)), began);
  await page.locator(".deciding h2:focus").waitFor();
  assert.ok(await inSight(repair(0)));
  await page.keyboard.press("Tab");
  await repair(0).locator(":focus").waitFor();
  await tap(repair(1), began + 0.12);
  await repair(1).locator(":focus").waitFor();
  assert.equal(await page.locator("[data-verdict]").count(), 0);
  await tap(repair(1), began + 1);
  await page.locator("[data-verdict]").waitFor();
});

test("another version keeps the run, and Back returns to it", async (t) => {
  const page = await visit(t, "#/learn?lesson=lost-update");
  const steps = () => page.locator("[data-step]").count();
  for (let step = 0; step < 3; step += 1) await page.getByTestId("choice").first().click();
  await press(page, "Another version");
  await settles(steps, 0);
  await page.getByTestId("choice").first().click();
  await page.goBack();
  await settles(steps, 3);
  await page.goForward();
  await settles(steps, 1);
});

test("homework plays no answer, says that the first repair counts, and Learn does not solve it", async (t) => {
  const teacher = await visit(t, "#/learn?lesson=lost-update");
  const { seed, choices } = await learnASolution(teacher);
  const context = await profile(t);
  const page = await visit(t, `#/homework?tasks=lost-update&repairs=1&seed=${seed}`, { context });
  for (let asked = 0; asked < 4; asked += 1) await press(page, "Hint");
  assert.deepEqual([await button(page, "Show a solution").count(), await page.getByTestId("hint").count()], [0, 2]);
  for (const typed of [`&seed=${seed}`, ""]) {
    const learn = await visit(t, `#/learn?lesson=lost-update${typed}`, { context });
    assert.notDeepEqual((await learnASolution(learn)).choices, choices);
    await learn.close();
  }
  await solveWith(page, choices);
  await page.getByText("Your first choice counts").waitFor();
  assert.equal(await page.locator("[data-verdict], [data-testid=idea]").count(), 0);
  await page.locator("[data-name=reread] button").click();
  await page.locator("[data-name=add] button").click();
  await page.getByText("The repair survives the same attack").waitFor();
  await page.reload();
  assert.match(await page.getByTestId("repair-terms").textContent(), /counts: “Read the balance again/);
  assert.match(await page.locator(".grade b").textContent(), /^50/);
});
