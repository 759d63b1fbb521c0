// What a package holds, and how it finds a course. `scorm.test.js` has what it tells one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { starter } from "../programs/catalogue.js";
import { alerted, box, data, press, profile, settles, site, visit } from "./support/harness.js";
import { solveTheFirstLesson } from "./support/lessons.js";
import { scormPackage } from "./support/packages.js";

const TASKS = "tasks=one-turn,reliable,loss:2&repairs=0";
const RUNTIME = readFileSync("node_modules/scorm-again/dist/scorm12.min.js", "utf8");

async function checkProgram(page, source) {
  await page.getByTestId("task").last().click();
  await box(page, "Program").fill(source);
  await press(page, "Check");
}

/** Opens it under a runtime that others wrote. `where` says which window has the API. */
async function launch(t, html, { where = "parent", cmi = {} } = {}) {
  const context = await profile(t);
  const state = JSON.stringify({ ...cmi, core: { ...cmi.core, student_id: "s-1815", student_name: "Lovelace, Ada" } });
  const frame = (address) => `<iframe title="Task" width="1200" height="760" src="${address}"></iframe>`;
  const api = `<script>${RUNTIME}</script><script>window.API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON({ cmi: ${state} });</script>`;
  const pages = {
    parent: api + frame("sco"),
    grandparent: api + frame("middle"),
    opener: `${api}<button onclick="window.open('sco')">Enter</button>`,
    nowhere: frame("sco"),
    middle: frame("sco"),
    sco: html,
  };
  await context.route(`${site.url}course/*`, (route) => route.fulfill({ contentType: "text/html", body: pages[route.request().url().split(/[/#]/).findLast((part) => part in pages)] }));
  const course = await context.newPage();
  await course.goto(`${site.url}course/${where}`);
  let task = where === "grandparent" ? course.frameLocator("iframe").frameLocator("iframe") : course.frameLocator("iframe");
  if (where === "opener") [task] = await Promise.all([course.waitForEvent("popup"), press(course, "Enter")]);
  return { course, task, score: () => course.evaluate(() => window.API.cmi.core.score.raw) };
}

test("a package reports to a strict runtime wherever its API is, and says so if there is none", async (t) => {
  const teacher = await visit(t, `#/assign?${TASKS}&title=A+%26+B`);
  const { manifest, html } = await scormPackage(teacher);
  const title = (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("item > title").textContent;
  assert.equal(await teacher.evaluate(title, manifest), "A & B");
  for (const where of ["parent", "grandparent", "opener"]) {
    const { task, score } = await launch(t, html, { where });
    await solveTheFirstLesson(task);
    await settles(score, "25");
    if (where !== "opener") continue;
    await checkProgram(task, starter.py);
    await settles(score, "50");
  }
  await (await launch(t, html, { where: "nowhere" })).task.getByText("no grade is being sent").waitFor();
});

test("version 1 resumes, a refused commit is tried again, and nothing is claimed after the finish", async (t) => {
  const { html } = await scormPackage(await visit(t, "#/assign?version=1&tasks=one-turn,reliable,loss:2&language=javascript"));
  const suspended = readFileSync("tests/fixtures/progress-v1.txt", "utf8").trim().split("\n")[1];
  const { course, task, score } = await launch(t, html, { cmi: { suspend_data: suspended, core: { score: { raw: "40" } } } });
  await task.getByText("best grade so far: 40%").waitFor();
  assert.equal(await data(task, "grade", "percent"), "25");
  await course.evaluate(() => (window.API.LMSCommit = () => "false"));
  await checkProgram(task, starter.js);
  await alerted(task, "has not reached the course");
  await course.evaluate(() => (window.API.LMSCommit = () => "true"));
  await task.getByText("best grade so far: 50%").waitFor();
  await press(task, "Finish");
  await task.getByText("Finished, and sent 50%").waitFor();
  await box(task, "Program").press("x");
  await alerted(task, "This visit is finished");
  assert.equal(await score(), "50");
});

test("the package is made offline, and a ready assignment has a preview that keeps nothing", async (t) => {
  const page = await visit(t, "#/assign", { serviceWorkers: "allow" });
  await press(page, "A first lab");
  await press(page, "Preview as a student");
  await page.frameLocator("iframe").getByText("This is a preview").waitFor();
  await solveTheFirstLesson(page.frameLocator("iframe"));
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("homework:"))), []);
  await page.locator("[data-testid=offline][data-state=ready]").waitFor({ state: "attached" });
  await page.context().setOffline(true);
  await page.goto(`${site.url}#/assign?${TASKS}`);
  await press(page, "Download SCORM package");
  await alerted(page, "Python could not be loaded");
  await page.context().setOffline(false);
  await scormPackage(page);
  await page.context().setOffline(true);
  await page.reload();
  assert.ok((await scormPackage(page)).html.includes('id="file:python.wasm">H4sI'));
});

test("a package holds Python only if its assignment can use it", async (t) => {
  for (const query of ["tasks=one-turn", `${TASKS}&language=javascript`]) {
    const { html } = await scormPackage(await visit(t, `#/assign?${query}`));
    assert.deepEqual(["python", "javascript"].map((name) => html.includes(`id="file:${name}.wasm">H4sI`)), [false, true]);
    if (query === "tasks=one-turn") continue;
    const { task, score } = await launch(t, html);
    await checkProgram(task, starter.js);
    await settles(score, "25");
  }
});
