import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, enter, press, result, upload, visit } from "./support/harness.js";

const SCENES = {
  "#/": () => {},
  "#/?seed=1&speed=max&autostart=1&experiment=duplicate": async (page) => {
    await result(page);
    await page.getByTestId("move").first().click();
    await page.getByTestId("message").last().click();
  },
  "#/?left=human&in-head=1&opens=right&speed=max&autostart=1&bogus&theme=nope": async (page) => {
    await press(page, "Start");
    await page.getByText("Score this").waitFor();
  },
  "#/mastermind?level=custom&colours=1&secret=0123": async (page) => {
    await enter(page, "Guess", "0011");
    await assertAccessible(page);
    await enter(page, "Guess", "0123");
    await page.getByText("1,296 →").waitFor();
  },
  "#/housie?players=8&speed=max&autostart=1&inspect=1": (page) => press(page, "Auto").then(() => result(page)),
  "#/memory?pads=9&autostart=1": (page) => page.locator("[data-phase=repeat]").waitFor(),
  "#/chess": (page) => enter(page, "Move", "e4").then(() => page.locator(".ply").nth(1).waitFor()),
  "#/lab?strategy=minimax,parts&duels=100&autostart=1": async (page) => {
    await page.getByText("Decision tree").first().click();
    await assertAccessible(page);
    await press(page, "Play the duels");
    await page.getByTestId("round-robin").waitFor();
  },
  "#/history": (page) => upload(page, "Import JSON", readFileSync("tests/fixtures/history-v1.json")).then(() => page.getByTestId("totals").waitFor()),
  "#/embed": () => {},
  "#/learn": () => {},
  "#/learn?lesson=two-locks&seed=1": (page) => page.getByTestId("choice").first().click().then(() => press(page, "Hint")),
  "#/code": (page) => press(page, "Check").then(() => page.getByRole("button", { name: "Show the run" }).first().click()),
  "#/assign?tasks=one-turn,loss": () => {},
  "#/homework?tasks=one-turn,loss": (page) => page.getByTestId("choice").first().waitFor(),
  "#/mark?tasks=one-turn,loss": () => {},
  "#/write?from=javascript": (page) => page.getByTestId("handout").waitFor(),
  "#/online": () => {},
  "#/?embed=1": () => {},
};

for (const [fragment, act] of Object.entries(SCENES)) {
  test(`${fragment} has no axe violations on a phone or a desktop, light or dark`, async (t) => {
    const page = await visit(t, fragment, { reducedMotion: "reduce" });
    await act(page);
    for (const [width, colorScheme] of [[1280, "light"], [1280, "dark"], [320, "light"], [360, "dark"]]) {
      await page.setViewportSize({ width, height: 740 });
      await page.emulateMedia({ colorScheme });
      await assertAccessible(page);
    }
  });
}
