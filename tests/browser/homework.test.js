import assert from "node:assert/strict";
import { test } from "node:test";

import { sound, starter } from "../programs/catalogue.js";
import { allData, assertAccessible, box, data, downloaded, ownSite, press, result, settles, upload, visit } from "./support/harness.js";
import { solveTheFirstLesson } from "./support/lessons.js";

const TASKS = "tasks=one-turn,reliable,loss:2";
const graded = (page, percent) => settles(() => data(page, "grade", "percent"), String(percent));
const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function checkProgram(page, source) {
  await page.getByTestId("task").last().click();
  await box(page, "Program").fill(source);
  await press(page, "Check");
}

test("homework is set, done, handed in, carried on elsewhere and marked", async (t) => {
  const teacher = await visit(t, `#/assign?${TASKS}`);
  await box(teacher, "Title").fill("Week <3>");
  await settles(async () => /title=Week/.test(await teacher.getByTestId("assignment-link").inputValue()), true);
  await assertAccessible(teacher);
  const link = new URL(await teacher.getByTestId("assignment-link").inputValue()).hash;

  const student = await visit(t, link);
  await graded(student, 0);
  await box(student, "Your name").fill("=Zoë");
  await solveTheFirstLesson(student);
  await graded(student, 25);
  await checkProgram(student, starter.py);
  await graded(student, 50);
  await assertAccessible(student);
  await student.reload();
  await graded(student, 50);
  const handedIn = await downloaded(student, "Hand in");

  const elsewhere = await visit(t, link);
  await upload(elsewhere, "Open a hand-in file", handedIn);
  await graded(elsewhere, 50);

  await teacher.getByRole("link", { name: "Mark a class" }).click();
  await teacher.getByLabel("Choose files").setInputFiles([
    file("zoe.json", handedIn.replace('"work": {', '"percent": 100, "work": {')),
    file("bo.js", sound.js),
    file("endless.py", "while True: pass"),
    file("copy.py", starter.py),
    file("cut.json", handedIn.slice(0, 90)),
  ]);
  await teacher.locator("[data-testid=marking][data-done=true]").waitFor({ timeout: 120_000 });
  assert.deepEqual(await allData(teacher, "mark", "percent"), ["50", "75", "0", "25", "0"]);
  assert.match(await teacher.getByTestId("mark").nth(3).textContent(), /unchanged starter/);
  assert.match(await downloaded(teacher, "Download CSV"), /^\ufefffile,student,percent.*\r\nzoe\.json,'=Zoë,50,/);
  await assertAccessible(teacher);
  await press(teacher, "Open copy");
  await press(teacher, "Show the run");
  await teacher.getByTestId("stalled").waitFor();
  await press(teacher, "Back to the class");

  await press(teacher, "Play the tournament");
  await teacher.getByTestId("standing").last().waitFor({ timeout: 120_000 });
  assert.equal((await allData(teacher, "standing", "name")).at(-1), "endless");
  await teacher.getByRole("button", { name: /^Play the final/ }).click();
  await teacher.getByRole("combobox", { name: "Speed" }).selectOption("max");
  assert.match(await result(teacher), /left|right/);
  await teacher.evaluate(() => history.back());
  await teacher.getByTestId("standing").first().waitFor();
  assert.equal(await teacher.getByTestId("mark").count(), 5);
});

test("an undecided stage stands out among the marks", async (t) => {
  const silent = await ownSite(t);
  silent.edit = (name, bytes) => (name === "sandbox.js" ? `${bytes};onmessage = () => postMessage({});` : bytes);
  const page = await visit(t, "#/mark?tasks=reliable", { url: silent.url });
  await page.clock.install();
  await page.getByLabel("Choose files").setInputFiles([file("ada.js", starter.js)]);
  await settles(async () => {
    await page.clock.runFor(5000);
    return page.getByTestId("mark").getByTestId("undecided").count();
  }, 1);
});
