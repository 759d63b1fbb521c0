// The package in a stand-in for Moodle, with its gradebook as the judge.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { serveCourse } from "./support/course.js";
import { alerted, assertAccessible, box, data, press, profile, settles, visit } from "./support/harness.js";
import { solveTheFirstLesson } from "./support/lessons.js";
import { scormPackage } from "./support/packages.js";

const PRACTICE = "id=practice&tasks=one-turn,reliable,loss:2&repairs=0&language=javascript";
const ONE_LESSON = "id=one&tasks=one-turn&repairs=0";
const DATA = "cmi.suspend_data";
const STATUS = "cmi.core.lesson_status";
// Digits that do not compress. They are on one line, since each line that is filled in is an edit of its own.
const LARGE = `// ${Array.from({ length: 600 }, (_, index) => Math.sin(index))}`;

const packages = new Map();
async function packageOf(t, query) {
  if (!packages.has(query)) packages.set(query, await scormPackage(await visit(t, `#/assign?${query}`)));
  return packages.get(query);
}

async function setUp(t, query, options) {
  const course = await serveCourse(t, options);
  return { course, activity: course.add(await packageOf(t, query)), home: await profile(t) };
}

const graded = (task, percent) => settles(() => data(task, "grade", "percent"), String(percent));
const says = (task, words) => task.getByText(words).waitFor();
const editor = async (task) => {
  await task.getByTestId("task").last().click();
  return box(task, "Program");
};
const write = async (task, source) => (await editor(task)).fill(source);
const written = async (task) => (await editor(task)).inputValue();

async function savedBy({ page, task }, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(task, name)]);
  return readFileSync(await download.path(), "utf8");
}

/** Enters, solves the lesson and leaves. */
async function earn(activity, context, percent) {
  const { task, exit } = await activity.open(context);
  await solveTheFirstLesson(task);
  await says(task, `Sent your best grade so far: ${percent}%`);
  await exit();
  await settles(() => activity.grade(), percent);
}

/** Enters, sees nothing done, and leaves. */
async function findEmpty(activity, context, options) {
  const { task, exit } = await activity.open(context, options);
  await says(task, "No grade is sent until you begin");
  await graded(task, 0);
  await exit();
  await settles(() => activity.stored(STATUS, options?.student), "incomplete");
}

test("opening writes no grade, and neither another activity nor another student finds the work", async (t) => {
  const { course, activity, home } = await setUp(t, ONE_LESSON);
  await earn(activity, home, 100);
  const exam = course.add(await packageOf(t, ONE_LESSON));
  await findEmpty(exam, home);
  await findEmpty(activity, home, { student: "bob" });
  assert.deepEqual([exam.grade(), activity.grade("bob"), activity.grade()], [null, null, 100]);
});

test("a new attempt begins empty, a deleted one stays deleted, and the earlier work can be downloaded", async (t) => {
  const { activity, home } = await setUp(t, ONE_LESSON);
  await earn(activity, home, 100);
  const again = await activity.open(home, { as: "new attempt" });
  await graded(again.task, 0);
  assert.ok(JSON.parse(await savedBy(again, "Download it")).work.lessons["one-turn"]);
  await solveTheFirstLesson(again.task);
  await says(again.task, "so far: 100%");
  await press(again.task, "Finish");
  await says(again.task, "Finished, and sent 100%");
  await again.exit();
  activity.deleteAttempts();
  await findEmpty(activity, home);
  assert.equal(activity.grade(), null);
});

test("a corrected package keeps the work and weighs it anew, and another assignment takes the grade away", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE);
  await earn(activity, home, 25);
  activity.replace(await packageOf(t, PRACTICE.replace("loss:2", "loss:3")));
  const { task, exit } = await activity.open(await profile(t));
  await settles(() => activity.grade(), 20);
  await press(task, "Finish");
  await says(task, "Finished");
  await exit();
  activity.replace(await packageOf(t, ONE_LESSON));
  assert.equal(activity.grade(), 0);
  await findEmpty(activity, home);
});

test("a preview and a review send nothing, then or later", async (t) => {
  const { activity, home } = await setUp(t, ONE_LESSON);
  const preview = await activity.open(home, { as: "preview" });
  await says(preview.task, "no grade is being sent");
  await solveTheFirstLesson(preview.task);
  await graded(preview.task, 100);
  await preview.exit();
  await findEmpty(activity, home);
  assert.equal(activity.grade(), null);

  await earn(activity, home, 100);
  const review = await activity.open(home);
  const posts = [];
  review.page.on("request", (request) => request.method() === "POST" && /track|datamodel/.test(request.url()) && posts.push(request));
  await says(review.task, "no grade is being sent");
  await graded(review.task, 100);
  await press(review.task, "Reset");
  await review.exit();
  assert.deepEqual(posts, []);
});

test("work done offline is said not to have arrived, and goes when the line returns", async (t) => {
  const { activity, home } = await setUp(t, ONE_LESSON);
  const { page, task } = await activity.open(home);
  await says(task, "No grade is sent");
  await home.setOffline(true);
  await solveTheFirstLesson(task);
  await alerted(task, "has not reached the course");
  assert.deepEqual([activity.grade(), await task.getByTestId("sent").count()], [null, 0]);
  await assertAccessible(page.frames().at(-1));
  await home.setOffline(false);
  await settles(() => [activity.grade(), activity.stored(STATUS)], [100, "completed"]);
  await says(task, "Sent your best grade so far: 100%");
});

test("a server out of reach is noticed though the browser is online", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE);
  const { task } = await activity.open(home);
  await says(task, "No grade is sent");
  await home.route("**/*", (route) => route.abort());
  await solveTheFirstLesson(task);
  await alerted(task, "tries again by itself");
  await home.unrouteAll();
  await settles(() => activity.grade(), 25);
  await graded((await activity.open(await profile(t))).task, 25);
});

test("a commit that was lost with no sign goes again as the student leaves", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE);
  const { task, exit } = await activity.open(home);
  await says(task, "No grade is sent");
  let lost = 0;
  await home.route(/track|datamodel/, async (route) => {
    await route.abort();
    lost += 1;
  });
  await solveTheFirstLesson(task);
  await says(task, "so far: 25%");
  await settles(() => lost > 0, true);
  await home.unrouteAll({ behavior: "wait" });
  assert.equal(activity.grade(), null);
  await exit();
  await settles(() => activity.grade(), 25);
});

test("after an ended sign-in, the student is told, and the next visit sends the work", async (t) => {
  const { course, activity, home } = await setUp(t, PRACTICE);
  const { page, task } = await activity.open(home);
  await says(task, "No grade is sent");
  course.endSignIns();
  await solveTheFirstLesson(task);
  await alerted(task, "You have been signed out");
  await page.close();
  assert.equal(activity.grade(), null);
  await activity.open(home);
  await settles(() => activity.grade(), 25);
});

test("Moodle's usual room carries a large program to another computer", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE);
  const { task, exit } = await activity.open(home);
  await write(task, LARGE);
  await exit();
  await settles(() => activity.stored(DATA)?.length > 4096, true);
  assert.equal(await written((await activity.open(await profile(t))).task), LARGE);
});

test("with 4,096 characters, one key at a second computer replaces nothing, and a file carries the work", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE, { room: 4096 });
  const lab = await profile(t);
  /** Leaves once the course has heard of what `work` did. */
  async function leaveAfter({ exit }, work) {
    const before = activity.stored(DATA);
    await work();
    await settles(() => activity.stored(DATA) !== before, true);
    await exit?.();
  }
  let at = await activity.open(home);
  await says(at.task, "No grade is sent");
  await leaveAfter({}, () => write(at.task, "// It fitted."));
  await write(at.task, LARGE);
  await says(at.task, "too large for the course");
  const file = await savedBy(at, "Hand in");
  await at.exit();

  at = await activity.open(lab);
  await says(at.task, "This page lacks your latest program");
  assert.equal(await written(at.task), "// It fitted.");
  await leaveAfter(at, () => box(at.task, "Program").press("x"));

  at = await activity.open(home);
  await says(at.task, "Another computer saved a different program");
  assert.equal(await written(at.task), LARGE);
  await assertAccessible(at.page.frames().at(-1));
  await leaveAfter(at, () => press(at.task, "Keep this computer’s"));

  at = await activity.open(lab);
  await says(at.task, "This page lacks your latest program");
  const [chooser] = await Promise.all([at.page.waitForEvent("filechooser"), at.task.getByLabel("Open a hand-in file").press("Enter")]);
  await chooser.setFiles({ name: "work.json", mimeType: "text/plain", buffer: Buffer.from(file) });
  await press(at.task, "Replace");
  await settles(() => written(at.task), LARGE);
  assert.equal(await at.task.getByText("This page lacks").count(), 0);
});

test("Finish delivers the grade to a course that takes it only then", async (t) => {
  const { activity, home } = await setUp(t, PRACTICE, { gradesAtFinish: true });
  const { task } = await activity.open(home);
  await solveTheFirstLesson(task);
  await says(task, "so far: 25%");
  assert.equal(activity.grade(), null);
  await press(task, "Finish");
  await settles(() => activity.grade(), 25);
});
