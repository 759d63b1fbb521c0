import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { starter } from "../programs/catalogue.js";
import { allData, assertAccessible, box, choose, data, downloaded, press, profile, settles, site, upload, visit } from "./support/harness.js";
import { solveTheFirstLesson } from "./support/lessons.js";

const COMMIT = readFileSync("tests/course/commit/model.js", "utf8");
const graded = (page, percent) => settles(() => data(page, "grade", "percent"), String(percent));
const openTask = (page, name) => page.locator(`[data-testid=task][data-name="${name}"]`).click();
const written = (page) => box(page, "Program").inputValue();
const badges = (page) => page.locator("[data-testid=stage] .badge span").allTextContents();
const linkOf = async (teacher) => new URL(await teacher.getByTestId("assignment-link").inputValue()).hash;

test("work stays with its assignment through corrections, and no other assignment gets it", async (t) => {
  const teacher = await visit(t, "#/assign?tasks=one-turn&title=Practice");
  await press(teacher, "Copy link");
  const context = await profile(t);
  const practice = await visit(t, await linkOf(teacher), { context });
  await solveTheFirstLesson(practice);
  await graded(practice, 100);

  await teacher.reload();
  await teacher.getByRole("checkbox", { name: "Program: loss" }).check();
  await box(teacher, "Title").fill("Exam");
  await teacher.getByTestId("identity").getByText("still “Practice”").waitFor();
  await assertAccessible(teacher);
  await graded(await visit(t, await linkOf(teacher), { context }), 50);

  await press(teacher, "Make it a new assignment");
  const exam = await visit(t, await linkOf(teacher), { context });
  await graded(exam, 0);
  await press(exam, "Start again");
  await press(exam, "Delete");
  await practice.reload();
  await graded(practice, 100);
});

test("work of version 1 opens under its link, and under the teacher's correction of that", async (t) => {
  const { assignment } = JSON.parse(readFileSync("tests/fixtures/hand-in-v1.json", "utf8"));
  const [stored] = readFileSync("tests/fixtures/progress-v1.txt", "utf8").split("\n");
  const teacher = await visit(t, assignment.replace("homework", "assign"));
  await box(teacher, "Title").fill("Week three");
  await teacher.evaluate((text) => localStorage.setItem("guess-four:1:homework:dfdbfc166147:seed:", text), stored);
  await settles(async () => /three/.test(await linkOf(teacher)), true);
  assert.doesNotMatch(await linkOf(teacher), /repairs/);
  for (const link of [await linkOf(teacher), assignment]) {
    const student = await visit(t, link, { context: teacher.context() });
    assert.equal(await box(student, "Your name").inputValue(), "Ada Lovelace");
    await openTask(student, "reliable");
    assert.equal(await written(student), JSON.parse(stored).work.program.source);
    await student.close();
  }
});

test("a file's grade is no longer promised once the work has more than the file", async (t) => {
  const link = "#/homework?tasks=one-turn,reliable&language=javascript";
  const page = await visit(t, link);
  const promise = page.getByText("Marking will give it");
  await downloaded(page, "Hand in");
  await promise.waitFor();
  await openTask(page, "reliable");
  await press(page, "Check");
  await graded(page, 50);
  await promise.waitFor({ state: "hidden" });

  await downloaded(page, "Hand in");
  await promise.waitFor();
  await solveTheFirstLesson(await visit(t, link, { context: page.context() }));
  await graded(page, 100);
  await promise.waitFor({ state: "hidden" });
});

test("each exercise has its program, and the page shows what marking will give", async (t) => {
  const page = await visit(t, "#/homework?tasks=one-turn,reliable,commit/reliable,commit/restart&language=javascript");
  assert.deepEqual(JSON.parse(await downloaded(page, "Hand in")).work.programs, {});
  await page.getByText("Marking will give it 0%.").waitFor();

  await openTask(page, "commit/restart");
  await page.getByTestId("handout").waitFor();
  await assertAccessible(page);
  await box(page, "Program").fill(COMMIT);
  await press(page, "Check");
  await page.reload();
  await graded(page, 50);
  await openTask(page, "reliable");
  await settles(() => written(page), starter.js);
  await press(page, "Check");
  await openTask(page, "one-turn");
  await graded(page, 75);
  await openTask(page, "reliable");
  await settles(() => allData(page, "stage", "verdict"), ["pass"]);

  await box(page, "Program").fill("function onStart(me) {}");
  await page.getByTestId("grade").getByText("At the last check").waitFor();
  const handedIn = await downloaded(page, "Hand in");
  await page.getByText("Marking will give it 50%.").waitFor();
  await page.reload();
  await openTask(page, "reliable");
  await settles(() => badges(page), ["Not passed earlier"]);
  await openTask(page, "commit/reliable");
  await settles(() => badges(page), ["Passed earlier", "Passed earlier"]);

  await press(page, "Starter");
  await page.reload();
  await openTask(page, "commit/reliable");
  await press(page, "Undo");
  await settles(() => written(page), COMMIT);
  const elsewhere = await visit(t, "#/homework");
  await upload(elsewhere, "Open a hand-in file", handedIn);
  await graded(elsewhere, 50);
});

test("no second tab undoes Start again", async (t) => {
  const context = await profile(t);
  const link = "#/homework?tasks=reliable&language=javascript&seed=5";
  const [first, second] = [await visit(t, link, { context }), await visit(t, link, { context })];
  await box(first, "Program").fill("// older");
  await press(first, "Starter");
  await box(first, "Program").fill("// mine");
  await settles(() => written(second), "// mine");
  await press(first, "Start again");
  await press(first, "Delete");
  await settles(() => written(second), starter.js);
  await box(second, "Your name").fill("The next student");
  await settles(() => box(first, "Your name").inputValue(), "The next student");
  assert.doesNotMatch(await first.evaluate(() => JSON.stringify(localStorage)), /\/\/ (mine|older)/);
});

test("a week is ready to give, and a starter goes only with its language", async (t) => {
  const teacher = await visit(t, "#/assign");
  await choose(teacher, "Week", "Week 5: leaders and locks");
  await choose(teacher, "Language", "python");
  await box(teacher, "Starter for mutex").fill("# mine");
  await choose(teacher, "Language", "javascript");
  assert.equal(await box(teacher, "Starter for mutex").inputValue(), "");
  assert.doesNotMatch(await linkOf(teacher), /starter/);
  await choose(teacher, "Language", "python");
  await box(teacher, "Instructions").fill("קראו את [ההערות](https://example.org/notes) קודם.\n<b>Then</b> begin.");
  await settles(async () => /example/.test(await linkOf(teacher)), true);

  const student = await visit(t, await linkOf(teacher), { url: site.url, viewport: { width: 360, height: 720 } });
  assert.equal(await student.getByRole("link", { name: "ההערות" }).getAttribute("href"), "https://example.org/notes");
  const lines = await student.locator(".instructions p").evaluateAll((all) => all.map((line) => [getComputedStyle(line).direction, line.textContent]));
  assert.deepEqual(lines, [["rtl", "קראו את ההערות קודם."], ["ltr", "<b>Then</b> begin."]]);
  await openTask(student, "mutex/reliable");
  assert.equal(await written(student), "# mine");
  await assertAccessible(student);
});
