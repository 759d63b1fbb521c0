// The page Write, and a teacher's own file in a link.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { alerted, allData, assertAccessible, blockStorage, box, button, choose, data, downloaded, press, profile, settles, upload, visit } from "./support/harness.js";

const read = (path) => readFileSync(path, "utf8");
const RING = read("tests/fixtures/token-ring-solved-v1.md");
const packed = (text) => deflateSync(text).toString("base64url");
const unpacked = (link) => String(inflateSync(Buffer.from(link.split("file=")[1], "base64url")));

const file = (page) => box(page, "The file");
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const ownFiles = (page) => page.locator("optgroup[label='Your files'] option").allTextContents();
const holds = (page) => page.locator("[data-testid=checks][data-hold=true]").waitFor();
const shows = (page, text) => settles(() => file(page).inputValue(), text);

async function studentsLink(page) {
  await tab(page, "Give it out");
  return page.getByTestId("own-link").inputValue();
}

test("the guide leads from nothing to a token ring, whose link has no solution and can be solved", async (t) => {
  const page = await visit(t, "#/write");
  await choose(page, "File", { label: "New empty file" });
  await tab(page, "Guide");
  const ring = await page.locator(".guide pre").first().textContent();
  await assertAccessible(page);
  await file(page).fill(ring);
  await tab(page, "Students’ page");
  await page.getByTestId("handout").getByText("has the token first").waitFor();
  await press(page, "Run the checks");
  await holds(page);
  await assertAccessible(page);
  await press(page, "Show the run");
  await page.getByTestId("breach").getByText("held the token out of turn").waitFor();
  await assertAccessible(page);
  const link = await studentsLink(page);
  await assertAccessible(page);
  assert.equal(await page.getByTestId("unchecked").count(), 0);
  assert.equal(await downloaded(page, "Download"), ring);
  assert.equal(await downloaded(page, "Download the students’ edition"), unpacked(link));
  assert.doesNotMatch(unpacked(link), /solution|me\.seen/);

  const student = await visit(t, "", { url: link });
  await box(student, "Program").fill(/js solution\n(.*?)```/s.exec(ring)[1]);
  await press(student, "Check");
  await settles(() => allData(student, "stage", "verdict"), ["pass", "pass"]);
  await student.reload();
  await tab(student, "Stages");
  await settles(() => student.getByText("Passed earlier").count(), 2);
  await student.goto(`${link.split("#")[0]}#/code?file=${packed(ring.replace("laps(5)", "laps(9)"))}&stage=reliable`);
  await student.getByText("your task").waitFor();
  assert.match(await box(student, "Program").inputValue(), /me\.seen/);
  assert.equal(await student.getByText("Passed earlier").count(), 0);
});

test("a mistake is named at its line, be it in the file or in its rules", async (t) => {
  const page = await visit(t, "#/write?from=nothing");
  await file(page).fill(RING);
  await page.getByTestId("handout").waitFor();
  await file(page).fill(RING.replace("c -> a", "c -> d"));
  await settles(() => data(page, "mistake", "line"), "7");
  await page.getByTestId("stale-page").waitFor();
  await press(page, "Line 7");
  assert.equal(await file(page).evaluate((area) => area.value.slice(area.selectionStart, area.selectionStart + 5)), "links");
  await tab(page, "Give it out");
  assert.equal(await page.getByTestId("own-link").count(), 0);

  await file(page).fill(RING.replace("me.holder = node;", "me.holder = nobody;"));
  await file(page).press("Escape");
  await settles(() => button(page, "Run the checks").evaluate((own) => own === document.activeElement), true);
  await page.keyboard.press("Enter");
  await page.getByTestId("checks").getByText("1 of 3 checks failed").waitFor();
  assert.match(await page.locator(".faulty-line").textContent(), /nobody/);
  await file(page).fill(RING);
  await page.getByTestId("stale-checks").waitFor();
});

test("files of version 1 open, and no template, copy, opened file or second tab loses one", async (t) => {
  const context = await profile(t);
  const page = await visit(t, "#/", { context });
  await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(read("tests/fixtures/writings-v1.json")));
  await page.getByRole("link", { name: "For teachers", exact: true }).click();
  await page.getByRole("link", { name: "Write your own" }).click();
  await shows(page, RING);
  await choose(page, "File", "commit");
  await page.getByTestId("handout").getByText("coordinator").first().waitFor();
  assert.deepEqual(await ownFiles(page), ["Pass the token (token-ring.md)", "Half done (untitled.md)"]);
  const copy = (await file(page).inputValue()).replace(/title: .*/, "title: Mine");
  await file(page).fill(copy);
  await settles(async () => (await ownFiles(page)).at(-1), "Mine (commit.md)");
  await page.reload();
  await shows(page, copy);

  const newer = RING.replace("first.", "at first.");
  await upload(page, "Open", `\ufeff${newer.replaceAll("\n", "\r\n")}`);
  await shows(page, newer);
  assert.equal((await ownFiles(page)).length, 3);
  await press(page, "Undo");
  await shows(page, RING);
  await press(page, "Delete");
  await shows(page, copy);
  await page.reload();
  await press(page, "Undo");
  await shows(page, RING);

  const second = await visit(t, "#/write", { context });
  await file(second).fill(`${RING}More.`);
  await shows(page, `${RING}More.`);
  await upload(page, "Open", "x".repeat(200_001));
  await alerted(page, "200,000 bytes");
});

test("with storage blocked, files last for the visit, and leaving asks first", async (t) => {
  const page = await visit(t, "#/write", { script: blockStorage });
  await file(page).fill(RING);
  await page.getByText("Not saving").waitFor();
  await choose(page, "File", "lesson");
  await choose(page, "File", { label: "Pass the token (token-ring.md)" });
  await shows(page, RING);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await press(page, "Stay");
  await shows(page, RING);
});

test("a copy of a lesson is checked, and its link tells no repair and shares no progress with ours", async (t) => {
  const page = await visit(t, "#/write?from=lost-update");
  await page.getByTestId("choice").first().click();
  await assertAccessible(page);
  const lesson = await file(page).inputValue();
  await file(page).fill(lesson.replace("Wrong:", "Right:"));
  await press(page, "Run the checks");
  await page.getByTestId("checks").getByText(/^1 of \d+ checks failed/).waitFor();
  assert.match(await page.locator(".faulty-line").textContent(), /^## Repair/);
  await file(page).fill(lesson);
  await press(page, "Run the checks");
  await holds(page);
  await tab(page, "Guide");
  await page.getByRole("heading", { name: "The pseudocode" }).waitFor();
  await assertAccessible(page);

  const link = await studentsLink(page);
  assert.doesNotMatch(unpacked(link), /Right:|Wrong:/);
  await page.goto(link);
  await page.getByRole("heading", { level: 1, name: "The lost update", exact: true }).waitFor();
  await page.getByTestId("choice").first().click();
  await settles(() => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(":lesson:"))), ["guess-four:1:lesson:own.lost-update"]);
});

test("a stranger's copy of an exercise is only text, and leaves our program alone", async (t) => {
  const page = await visit(t, "#/code?exercise=commit&language=python");
  await box(page, "Program").fill("# mine");
  const markup = "<img src=x onerror=alert(1)>";
  const copy = read("course/commit.md").replace(/title: .*/, `title: ${markup}`).replace("## Requests", `${markup} [go](javascript:alert(1))\n\n## Requests`);
  await page.goto(`${page.url().split("#")[0]}#/code?language=python&file=${packed(copy)}`);
  await page.getByTestId("handout").getByText(`${markup} go`).waitFor();
  assert.equal(await page.locator("main img, main a[href^=javascript]").count(), 0);
  assert.match(await box(page, "Program").inputValue(), /def on_/);
  await box(page, "Program").fill("# theirs");
  await page.goBack();
  await settles(() => box(page, "Program").inputValue(), "# mine");
  await page.goto(`${page.url().split("#")[0]}#/code?file=${packed(copy).slice(0, -9)}`);
  await alerted(page, "cut short");
});

test("the site has only the students' edition of each exercise", () => {
  const published = readdirSync("dist").filter((name) => name.startsWith("course-"));
  assert.ok(published.length > 0);
  for (const name of published) {
    const belowTheStages = read(`dist/${name}`).split(/^## Stages$/m)[1].replace(/^```\w+ (rules|starter)\n.*?^```$/gms, "");
    assert.deepEqual(belowTheStages.split("\n").filter((line) => /^[^- ]/.test(line)), [], name);
  }
});
