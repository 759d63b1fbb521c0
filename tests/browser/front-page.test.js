// What a visitor can see of the game, in the windows that people have.
import assert from "node:assert/strict";
import { test } from "node:test";

import { allData, assertAccessible, box, button, enter, inSight, press, result, settles, visit } from "./support/harness.js";

const GAME = "#/?seed=5&opens=left&autostart=1&speed=max";
const LAPTOP = { width: 1366, height: 650 };
const PHONE = { width: 390, height: 720 };
const HALL = { width: 1024, height: 768 };

async function movesInSight(page, side) {
  const moves = await page.getByTestId(`panel-${side}`).getByTestId("move").all();
  return (await Promise.all(moves.map(inSight))).filter(Boolean).length;
}

async function assertMovesInSight(page, count) {
  for (const side of ["left", "right"]) await settles(async () => Math.min(count, await movesInSight(page, side)), count);
}

test("a laptop's window shows seven moves a side", async (t) => {
  const page = await visit(t, `${GAME}&left=random&right=random`, { viewport: LAPTOP });
  await result(page);
  await assertMovesInSight(page, 7);
});

test("a person sees five moves a side on a phone and seven on a laptop, with the keypad", async (t) => {
  for (const [viewport, count] of [[PHONE, 5], [LAPTOP, 7]]) {
    const page = await visit(t, `${GAME}&left=human&right=random`, { viewport });
    for (const guess of ["0123", "4567", "8901", "2345", "6789", "1357", "2468"].slice(0, count)) {
      await enter(page, "Guess", guess);
      await page.locator(`[data-testid=panel-left] [data-guess='${guess}']`).waitFor();
    }
    await assertMovesInSight(page, count);
    for (const control of [box(page, "Guess"), button(page, "9"), button(page, "Submit")]) assert.ok(await inSight(control));
    await assertAccessible(page);
  }
});

test("once a person's game is over, a phone shows all seven of their moves", async (t) => {
  const page = await visit(t, `${GAME}&left=human&right=random`, { viewport: PHONE });
  for (const guess of ["0123", "4567", "8901", "2345", "6789", "1357", "0543"]) {
    await enter(page, "Guess", guess);
    await page.locator(`[data-testid=panel-left] [data-guess='${guess}']`).waitFor();
  }
  await page.locator(".review").waitFor();
  await settles(() => movesInSight(page, "left"), 7);
});

test("no arrow strikes through a label", async (t) => {
  const page = await visit(t, `${GAME}&projector=1`, { viewport: HALL, reducedMotion: "reduce" });
  await page.getByTestId("announced").waitFor();
  const captions = (await page.locator(".caption").all()).slice(-4);
  assert.equal(captions.length, 4);
  for (const caption of captions) {
    const { x, y, width, height } = await caption.boundingBox();
    // Its edges may fall between two pixels.
    const clip = { x: x + 2, y: y + 2, width: width - 4, height: height - 4 };
    const withoutArrows = await page.screenshot({ clip, style: ".line { visibility: hidden; }" });
    assert.ok(withoutArrows.equals(await page.screenshot({ clip })), await caption.textContent());
  }
});

test("no guess or answer travels over the words that say who opens", async (t) => {
  for (const opens of ["left", "right"]) {
    const page = await visit(t, `#/?seed=5&opens=${opens}&left=human&autostart=1&speed=max`, { viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
    await enter(page, "Guess", "0123");
    await page.locator("[data-testid=panel-left] [data-guess]").waitFor();
    await page.locator(".packet.reply").waitFor();
    // A guess and its answer rest at the two ends of their way.
    const ends = await Promise.all((await page.locator(".packet").all()).map((packet) => packet.boundingBox()));
    const words = await page.getByTestId("opener").boundingBox();
    assert.ok(ends.every(({ x }) => x >= words.x + words.width) || ends.every(({ x, width }) => x + width <= words.x));
  }
});

test("the keypad types into the box that is asked for, and does not interrupt a guess", async (t) => {
  const page = await visit(t, "#/?left=human&opens=right&in-head=1&seed=1&speed=max&autostart=1", { viewport: PHONE });
  const values = () => Promise.all(["Exact", "Misplaced", "Guess"].map((name) => box(page, name).inputValue()));
  await box(page, "Exact").waitFor();
  for (const key of ["3", "Erase", "1", "2"]) await press(page, key);
  assert.deepEqual(await values(), ["1", "2", ""]);
  await box(page, "Guess").click();
  await press(page, "7");
  await box(page, "Exact").click();
  await press(page, "0");
  assert.deepEqual(await values(), ["0", "2", "7"]);
  await assertAccessible(page);
  await press(page, "Answer");
  await settles(() => allData(page.getByTestId("panel-right"), "move", "misplaced"), ["2"]);
  for (const key of ["8", "9", "0", "Submit"]) await press(page, key);
  await box(page, "Exact").waitFor();
  for (const key of ["1", "1", "Submit"]) await press(page, key);
  await settles(() => allData(page.getByTestId("panel-right"), "move", "misplaced"), ["2", "1"]);
});

test("the projector announces the winner, and cuts no card short", async (t) => {
  const cutShort = (page) => page.locator(".thread, .thread *").evaluateAll((all) =>
    all.filter((each) => each.clientWidth > 0 && (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 4)).map((each) => each.textContent));
  const page = await visit(t, `${GAME}&projector=1`, { viewport: HALL });
  assert.match(await page.getByTestId("announced").textContent(), /^Right wins in 6 guesses/);
  assert.ok(await inSight(page.getByTestId("announced")));
  assert.deepEqual(await cutShort(page), []);
  await page.getByLabel("Timeline").fill("3");
  await page.getByTestId("announced").waitFor({ state: "detached" });
  const housie = await visit(t, "#/housie?seed=5&players=3&paused=1&autostart=1&projector=1", { viewport: HALL });
  await housie.locator("[data-testid=thread][data-name=dealer]").getByText("waiting for a number to call").waitFor();
  assert.deepEqual(await cutShort(housie), []);
});
