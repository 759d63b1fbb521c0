import assert from "node:assert/strict";
import { test } from "node:test";

import { alerted, box, enter, press, settles, visit } from "./support/harness.js";

test("Mastermind's points belong to a name, and a match that is left at 0 is said to be lost", async (t) => {
  const page = await visit(t, "#/mastermind?level=custom&attempts=20&secret=5555&speed=max");
  const points = (expected) => settles(() => page.getByTestId("player-points").getAttribute("data-value"), String(expected));
  async function miss(times, from) {
    for (let count = 1; count <= times; count += 1) {
      await enter(page, "Guess", ["0", "0", Math.floor(count / 5), count % 5].join(""));
      await points(from - count);
    }
  }
  await box(page, "Name").fill("Ada");
  await miss(2, 10);
  await box(page, "Name").fill("Bo");
  await press(page, "Start");
  await points(10);
  await miss(1, 10);
  await press(page, "Start");
  for (const [name, expected] of [["Cy", 10], ["bo", 9], ["Cy", 10]]) {
    await box(page, "Name").fill(name);
    await points(expected);
  }
  await miss(10, 10);
  await press(page, "Start");
  await page.getByText("The computer wins the match").waitFor();
  await points(10);
});

test("Repeats shows as it was asked for beside its error, until Start turns it on", async (t) => {
  const page = await visit(t, "#/mastermind?level=custom&length=6&digits=4");
  await page.getByLabel("Repeats").uncheck();
  await alerted(page, "Start turns Repeats on");
  assert.equal(await page.getByLabel("Repeats").isChecked(), false);
  await press(page, "Start");
  await settles(async () => [await page.getByLabel("Repeats").isChecked(), await page.getByRole("alert").count()], [true, 0]);
});
