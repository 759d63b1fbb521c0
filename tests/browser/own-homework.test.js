// A teacher's own exercise and lesson as homework: by link, in a package, in a kit and in marking.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { serveCourse } from "./support/course.js";
import { alerted, allData, assertAccessible, box, choose, data, downloaded, press, profile, settles, upload, visit } from "./support/harness.js";
import { solveTheFirstLesson } from "./support/lessons.js";
import { scormPackage } from "./support/packages.js";

const RING = readFileSync("tests/fixtures/token-ring-solved-v1.md", "utf8");
const [SOLUTION, FAULTY] = ["solution", "faulty"].map((role) => RegExp(`js ${role}[^\n]*\n(.*?)\`\`\``, "s").exec(RING)[1]);
/** The fixture with rules that let the faulty program through. */
const LAX = RING.replace(/if \(me.holder \|\|.*/, "if (me.holder || node !== me.nodes[me.passes % 3]) return;");
const graded = (page, percent) => settles(() => data(page, "grade", "percent"), String(percent));

/** At For teachers, with a copy of our first lesson and both stages of the file set. */
async function teacherWith(t, text) {
  const page = await visit(t, "#/write");
  await upload(page, "Open", readFileSync("course/one-turn.md"));
  await page.getByTestId("goal").waitFor();
  await upload(page, "Open", text);
  await page.getByTestId("handout").waitFor();
  await page.getByRole("tab", { name: "Give it out" }).click();
  await page.getByRole("link", { name: "Set it as homework" }).click();
  await page.getByText("one-turn: One turn").click();
  await page.getByLabel("One turn (teacher’s version)").check();
  await choose(page, "Weight of own.one-turn", "2");
  await choose(page, "Language", "javascript");
  await settles(async () => /own\.one-turn:2.*language=javascript/.test(page.url()), true);
  return page;
}

async function check(page, program) {
  await page.getByTestId("task").last().click();
  await box(page, "Program").fill(program);
  await press(page, "Check");
}

test("work is judged again when the teacher corrects the rules, and marked by the teacher's alone", async (t) => {
  const teacher = await teacherWith(t, LAX);
  await assertAccessible(teacher);
  const first = await teacher.getByTestId("assignment-link").inputValue();
  const files = new URLSearchParams(first.split("?")[1]).get("file").split(",");
  assert.doesNotMatch(files.map((file) => inflateSync(Buffer.from(file, "base64url"))).join(), /The secret|me\.seen|gullible/);
  const student = await visit(t, "", { url: first });
  await solveTheFirstLesson(student);
  await check(student, FAULTY);
  await graded(student, 100);

  const assignment = teacher.url();
  await teacher.getByRole("link", { name: "Write your own" }).click();
  await box(teacher, "The file").fill(RING);
  await teacher.goto(assignment);
  await press(teacher, "Use that one");
  await teacher.getByTestId("other-version").waitFor({ state: "detached" });
  const corrected = await teacher.getByTestId("assignment-link").inputValue();
  await student.goto(corrected);
  await graded(student, 75);
  await box(student, "Your name").fill("Ada");
  const handIn = await downloaded(student, "Hand in");
  assert.doesNotMatch(handIn, /file=/);
  const forged = handIn.replace("#/homework?", `#/homework?file=${deflateSync(LAX).toString("base64url")}&`);

  const unprepared = await visit(t, "#/mark");
  await upload(unprepared, "Choose files, or drop them here", forged);
  await alerted(unprepared, "link");
  assert.deepEqual(await allData(unprepared, "mark", "percent"), []);
  await teacher.getByRole("link", { name: "Mark a class" }).click();
  await upload(teacher, "Choose files, or drop them here", forged);
  await settles(() => allData(teacher, "mark", "percent"), ["75"]);
});

test("a package and a kit carry the teacher's files", async (t) => {
  const teacher = await teacherWith(t, RING);
  const activity = (await serveCourse(t)).add(await scormPackage(teacher));
  const { task, exit } = await activity.open(await profile(t));
  await solveTheFirstLesson(task);
  await check(task, SOLUTION);
  await graded(task, 100);
  await exit();
  await settles(() => activity.grade(), 100);

  const kit = mkdtempSync(join(tmpdir(), "guess-four-"));
  t.after(() => rmSync(kit, { recursive: true }));
  const [download] = await Promise.all([teacher.waitForEvent("download"), press(teacher, "Download a kit")]);
  execFileSync("unzip", ["-q", await download.path(), "-d", kit]);
  assert.equal(spawnSync("grep", ["-r", "gullible", kit]).status, 1);
  const percentFor = (program) => {
    writeFileSync(join(kit, "work/token-ring.js"), program);
    return JSON.parse(spawnSync("node", ["check.mjs", "--json"], { cwd: kit, encoding: "utf8" }).stdout)[0].percent;
  };
  assert.deepEqual([FAULTY, SOLUTION].map(percentFor), [25, 50]);
});
