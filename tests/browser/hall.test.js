// The plan in docs/teaching.md, given on a projector of 1024 by 768 with nothing but a clicker.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { allData, assertAccessible, data, profile, settles, visit } from "./support/harness.js";
import { learnASolution, solveWith } from "./support/lessons.js";

const viewport = { width: 1024, height: 768 };
const plan = await readFile(new URL("../../docs/teaching.md", import.meta.url), "utf8");
const links = [...new Set(plan.match(/#\/[^`\s)]*projector=1/g))];
const lessonLinks = links.filter((link) => link.startsWith("#/learn?lesson="));

/** What is marked, and all that a class at the back could not see. */
async function look() {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.closest(".unseen"));
  const isInSight = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const area = element.parentElement.closest(".scroller, .deciding, main").getBoundingClientRect();
    return left >= 0 && right <= innerWidth && top >= area.top - 1 && bottom <= Math.min(area.bottom + 1, innerHeight);
  };
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const faults = [
    ...all("main, .deciding, .idea").filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1).map((each) => `${each.className} scrolls`),
    ...all(".marked, .goal, .variables li, .deciding button, .steps > :nth-last-child(1 of [data-step])").filter((each) => !isInSight(each)).map((each) => `${each.textContent} is out of sight`),
    ...all("main *").filter((each) => hasText(each) && parseFloat(getComputedStyle(each).fontSize) < 20).map((each) => `${each.textContent} is small`),
    ...all(".scroller").filter((each) => each.clientHeight < 125).map(() => "the picture has no room"),
  ];
  const marked = all(".marked");
  return { faults, marked: marked.map((each) => each.getAttribute("aria-label") ?? each.textContent).join(" and "), isLink: marked[0]?.tagName === "A" };
}

async function click(page, key) {
  await page.keyboard.press(key);
  return page.evaluate(look);
}

test("the plan has a link for every lesson", async (t) => {
  const names = await allData(await visit(t, "#/learn"), "lesson", "name");
  assert.deepEqual(lessonLinks.map((link) => link.match(/lesson=([\w-]+)/)[1]).sort(), names.sort());
});

for (const link of lessonLinks) {
  test(`two keys choose, go back, show a solution and mend, and all of it fits: ${link}`, async (t) => {
    const page = await visit(t, link, { viewport });
    const steps = () => page.locator("[data-step]").count();
    const faults = new Set((await page.evaluate(look)).faults);
    const press = async (key) => {
      const seen = await click(page, key);
      for (const fault of seen.faults) faults.add(`${fault} (at “${seen.marked}”)`);
      return seen;
    };
    await press("PageDown");
    assert.equal(await steps(), 1);
    await press("PageUp");
    assert.equal(await steps(), 0);
    for (let presses = 0; (await press("PageUp")).marked !== "Show a solution"; presses += 1) assert.ok(presses < 4);
    for (let presses = 0, seen = await press("PageDown"); !seen.isLink; presses += 1) {
      assert.ok(presses < 150 && seen.marked !== "");
      seen = await press("PageDown");
    }
    assert.equal(await data(page, "goal", "met"), "true");
    assert.deepEqual([...faults], []);
    await page.keyboard.press("PageDown");
    await page.waitForURL((url) => url.hash !== link && url.hash.includes("projector=1"));
  });
}

for (const link of links.filter((link) => !link.startsWith("#/learn"))) {
  test(`a clicker steps through the game and back: ${link}`, async (t) => {
    const page = await visit(t, link, { viewport });
    await page.getByTestId("queued").first().waitFor();
    const before = await page.getByTestId("message").count();
    await page.keyboard.press("PageDown");
    await page.getByTestId("message").nth(before).waitFor();
    await page.keyboard.press("PageUp");
    await page.locator(".arrow.future").waitFor();
  });
}

test("a rehearsed link begins fresh, the third key picks, and the list is projected too", async (t) => {
  const context = await profile(t, { viewport });
  const rehearsal = await visit(t, "#/learn?lesson=lost-update", { context });
  const { seed, choices } = await learnASolution(rehearsal);
  await solveWith(rehearsal, choices);
  await rehearsal.locator("[data-name=add] button").click();

  const page = await visit(t, `#/learn?lesson=lost-update&seed=${seed}&projector=1`, { context });
  assert.equal(await data(page, "goal", "met"), "false");
  await assertAccessible(page);
  for (const choice of choices) {
    for (let presses = 0; (await click(page, presses % 2 ? "b" : ".")).marked !== choice; presses += 1) assert.ok(presses < 20);
    assert.deepEqual((await click(page, "PageDown")).faults, []);
  }
  await page.getByText("✓ Solved").waitFor();
  assert.equal(await page.locator("[data-verdict]").count(), 0);
  await assertAccessible(page);

  await page.getByRole("link", { name: "All lessons" }).click();
  await page.getByTestId("lesson").first().waitFor();
  assert.deepEqual((await click(page, "b")).faults, []);
  await assertAccessible(page);
  await page.keyboard.press("PageDown");
  await page.locator(".hall").waitFor();
  await rehearsal.reload();
  await settles(() => rehearsal.locator("[data-verdict=holds]").count(), 1);
});
