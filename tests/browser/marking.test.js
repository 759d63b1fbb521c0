// The page Mark. tests/core/marking has the rules, and the zips named moodle-5 are from a real Moodle.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { read } from "../course/support.js";
import { sound, starter } from "../programs/catalogue.js";
import { alerted, allData, assertAccessible, blockStorage, box, choose, downloaded, ownSite, press, profile, settles, site, visit } from "./support/harness.js";

const INPUTS = "tests/core/marking/inputs";
const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const drop = (page, files) => page.getByLabel("Choose files").setInputFiles(files);
const percents = (page, expected) => settles(() => allData(page, "mark", "percent"), expected.map(String));
const gradesIn = (worksheet) => [...worksheet.matchAll(/^(Participant \d+),(?:"[^"]*"|[^,]*),([\d.]+),/gm)].map(([, id, grade]) => `${id}: ${grade}`);

test("Moodle's zip is marked, corrected by hand, kept through a reload, and exported", async (t) => {
  const own = await ownSite(t);
  const page = await visit(t, "#/mark?tasks=one-turn,reliable,loss:2", { url: own.url });
  await drop(page, `${INPUTS}/moodle-5.zip`);
  await percents(page, [75, 75, 0, 50, 25]);
  assert.match(await page.getByTestId("mark").first().textContent(), /^Alice AmesCounted: player\.jsNot counted: report\.pdf/);
  await box(page, "Maximum grade").fill("20");

  await press(page, "Open Carol Núñez");
  await box(page, "Mark by hand, in percent").fill("425");
  await alerted(page, "from 0 to 100");
  await box(page, "Mark by hand, in percent").fill("42,5");
  await box(page, "Comment").fill("See <b>me</b>.");
  await page.getByRole("heading", { name: "Carol Núñez: 42.5%" }).waitFor();
  await page.goBack();
  await page.getByTestId("mark").getByText("See <b>me</b>.").waitFor();
  await page.goForward();
  assert.equal(await box(page, "Comment").inputValue(), "See <b>me</b>.");

  // With no checker to be had, the marks can only be those that were kept.
  own.edit = (name, bytes) => !name.startsWith("check_worker") && bytes;
  await page.reload();
  await press(page, "Back to the class");
  await page.locator("[data-testid=marking][data-done=true]").waitFor();
  await percents(page, [75, 75, 0, 50, 42.5]);
  await press(page, "Download for Moodle");
  const worksheet = await downloaded(page, "Each alone");
  assert.deepEqual(gradesIn(worksheet), ["Participant 9: 15", "Participant 10: 15", "Participant 6: 0", "Participant 7: 10", "Participant 8: 8.5"]);
  assert.match(worksheet, /,20,20\d\d-\d\d-\d\dT[\d:.]+Z,See &lt;b&gt;me/);
  await press(page, "Download for Canvas");
  await alerted(page, "Canvas finds students by the ids");
  await assertAccessible(page);

  await page.goto(`${own.url}#/mark`);
  await page.getByRole("link", { name: "Message passing" }).click();
  await percents(page, [75, 75, 0, 50, 42.5]);
  await press(page, "Clear");
  await page.getByRole("alertdialog").getByRole("button", { name: "Clear" }).click();
  const keptTexts = () => new Promise((resolve) => {
    indexedDB.open("guess-four-marking").onsuccess = ({ target }) => {
      target.result.transaction("texts").objectStore("texts").count().onsuccess = ({ target }) => resolve(target.result);
    };
  });
  await settles(() => page.evaluate(keptTexts), 0);
});

test("a group's number never goes to Moodle as a student's", async (t) => {
  const page = await visit(t, "#/mark?tasks=one-turn");
  let downloads = 0;
  page.on("download", () => (downloads += 1));
  await drop(page, `${INPUTS}/moodle-5-groups.zip`);
  await percents(page, [0, 0]);
  await press(page, "Download for Moodle");
  await press(page, "As groups");
  await page.getByLabel("Open Moodle’s worksheet").setInputFiles(`${INPUTS}/moodle-5-groups.csv`);
  await page.getByText("Using a worksheet of 5 participants.").waitFor();
  const worksheet = await downloaded(page, "Download for Moodle");
  assert.deepEqual(gradesIn(worksheet), [12, 11, 13, 14].map((number) => `Participant ${number}: 0`));
  assert.equal(downloads, 1);
});

test("a renamed copy stands beside its source, and the site has no text of a published solution", async (t) => {
  const model = read("tests/course/mutex/model.js");
  const page = await visit(t, "#/mark?tasks=mutex/reliable,election/reliable", { viewport: { width: 360, height: 800 } });
  await drop(page, [file("ada-mutex.js", model), file("ada-election.js", read("tests/course/election/other.js")), file("bo.js", model.replaceAll("highest", "top"))]);
  await percents(page, [100, 50]);
  await press(page, "Open bo");
  const [left, right] = [0, 1].map((side) => page.getByTestId("side-by-side").getByRole("group").nth(side));
  await left.locator("mark", { hasText: "me.top += 1" }).waitFor();
  await right.locator("mark", { hasText: "me.highest += 1" }).waitFor();
  await assertAccessible(page);
  await choose(page, "Compare with", { label: "mutex: tests/course/mutex/model.js, 100%" });
  await right.getByLabel("Open that file").setInputFiles("tests/course/mutex/model.js");
  await right.locator("mark", { hasText: "me.highest += 1" }).waitFor();

  const shipped = readdirSync("dist").filter((name) => /^(part|app|cli)/.test(name));
  assert.ok(model.includes("goesFirst") && shipped.length > 0);
  assert.deepEqual(shipped.filter((name) => readFileSync(`dist/${name}`).includes("goesFirst")), []);
});

test("files go with the link that follows them, and to a second assignment only on request", async (t) => {
  const page = await visit(t, "#/mark");
  const use = async (query) => {
    await box(page, "Its link").fill(`${site.url}#/homework?${query}`);
    await press(page, "Use it");
  };
  await drop(page, "tests/fixtures/hand-in-v1.json");
  await page.getByText("assumed from the files").waitFor();
  await press(page, "Open Ada Lovelace");
  await box(page, "Mark by hand, in percent").fill("7");
  await press(page, "Back to the class");
  await use("id=practice&tasks=one-turn");
  await percents(page, [7]);
  await use("id=exam&tasks=one-turn");
  await percents(page, []);
  await press(page, "Mark them");
  await percents(page, [100]);
  await use("id=practice&tasks=one-turn,lost-message");
  await press(page, "Start empty");
  await percents(page, [7]);
});

test("a student enters the tournament once, and its table says when it is out of date", async (t) => {
  const page = await visit(t, "#/mark?tasks=reliable&seed=1");
  await drop(page, [file("Kim_1_assignsubmission_file_a.js", sound.js), file("Kim_1_assignsubmission_file_b.js", sound.js)]);
  await percents(page, [100]);
  await choose(page, "Games for each pair", "20");
  await press(page, "Play the tournament");
  await settles(async () => (await allData(page, "standing", "name")).filter((name) => !name.includes("built in")), ["Kim"]);
  await press(page, "Open Kim");
  await page.goBack();
  await page.getByRole("button", { name: /^Play the final/ }).click();
  await page.getByRole("heading", { name: /^The final/ }).waitFor();
  await page.goBack();
  await page.getByTestId("standing").first().waitFor();
  assert.equal(await page.getByTestId("stale").count(), 0);
  await drop(page, [file("bo.js", starter.js)]);
  await page.getByTestId("stale").filter({ hasText: "programs have changed" }).waitFor();
});

test("with storage blocked it marks all the same, says so, and asks before it is left", async (t) => {
  const page = await visit(t, "#/mark?tasks=one-turn", { context: await profile(t, { script: blockStorage }) });
  await drop(page, "tests/fixtures/hand-in-v1.json");
  await percents(page, [100]);
  await alerted(page, "a reload would lose these marks");
  await press(page, "Open Ada Lovelace");
  await page.goBack();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await press(page, "Stay");
  await percents(page, [100]);
});
