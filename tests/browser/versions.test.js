// Nothing that a person made is lost unasked: programs and games, with storage that works, is full or is blocked.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, blockStorage, box, button, choose, enter, inSight, press, profile, settles, visit } from "./support/harness.js";

const TWO_PEOPLE = "#/chess?white=human&black=human";
const PHONE = { hasTouch: true, viewport: { width: 360, height: 640 } };
const text = (page) => box(page, "Program").inputValue();
const shows = (page, expected) => settles(() => text(page), expected);
const plies = (page, expected) => settles(async () => (await page.locator(".ply").allTextContents()).join(" "), expected);
const listed = (page, count) => button(page, `Earlier versions (${count})`);
const openTask = (page, name) => page.locator(`[data-testid=task][data-name="${name}"]`).click();
const open = (page, name, source) => page.getByLabel("Open a program").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(source) });

async function restore(page, count, words) {
  await listed(page, count).click();
  await page.getByTestId("version").filter({ hasText: words }).getByRole("button", { name: "Restore" }).click();
}

async function play(page, moves, before = []) {
  for (const [index, move] of moves.entries()) {
    await enter(page, "Move", move);
    await plies(page, [...before, ...moves.slice(0, index + 1)].join(" "));
  }
}

function fillStorage() {
  let filler = "";
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {
      // A smaller piece may still fit.
    }
  }
}

test("every program that Starter or a file replaced is listed after a reload, until it is deleted", async (t) => {
  const page = await visit(t, "#/code");
  for (const source of ["# first\n", "# second\n"]) {
    await box(page, "Program").fill(source);
    await press(page, "Starter");
  }
  for (const [name, source] of [["a.py", "# file a\n"], ["b.py", "# file b\n"]]) {
    await open(page, name, source);
    await shows(page, source);
  }
  await page.reload();
  await restore(page, 3, "# first");
  await shows(page, "# first\n");
  await listed(page, 3).click();
  assert.deepEqual(await page.getByTestId("version").locator("code").allTextContents(), ["# file b", "# file a", "# second"]);
  await assertAccessible(page);
  await press(page, "Delete all earlier versions");
  await press(page, "Delete for good");
  await page.getByTestId("versions").waitFor({ state: "detached" });
  assert.equal(await text(page), "# first\n");
});

test("edits to a program from a link outlast their tab, as one version", async (t) => {
  const context = await profile(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const page = await visit(t, "#/code", { context });
  await box(page, "Program").fill("# mine\n");
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  const linked = await visit(t, new URL(await page.evaluate(() => navigator.clipboard.readText())).hash, { context });
  await box(linked, "Program").fill("# edit");
  await linked.keyboard.type("ed");
  await page.getByText("Put aside: Python, 1 line.").waitFor();
  await linked.close();
  await page.reload();
  await restore(page, 1, "# edited");
  await shows(page, "# edited");
});

test("with storage full, Starter asks, and what it replaces stays at hand", async (t) => {
  const page = await visit(t, "#/code");
  await box(page, "Program").fill("# stored\n");
  await page.evaluate(fillStorage);
  await box(page, "Program").fill("# stored, and then more\n");
  await press(page, "Starter");
  await press(page, "Cancel");
  assert.equal(await text(page), "# stored, and then more\n");
  await press(page, "Starter");
  await press(page, "Go on");
  await listed(page, 2).click();
  assert.equal(await page.getByText("Not stored: a reload loses it.").count(), 2);
  await page.getByRole("link", { name: "History" }).click();
  await button(page, "Stay").waitFor();
});

test("a homework's Starter loses nothing that is typed while it asks, even if another task is opened", async (t) => {
  const page = await visit(t, "#/homework?tasks=reliable,one-turn&language=javascript", { script: blockStorage });
  await openTask(page, "reliable");
  await box(page, "Program").fill("// before");
  await press(page, "Starter");
  await box(page, "Program").fill("// meanwhile");
  await openTask(page, "one-turn");
  await press(page, "Go on");
  await openTask(page, "reliable");
  await restore(page, 2, "// meanwhile");
  await shows(page, "// meanwhile");
});

test("with storage blocked, each language keeps its text and the warning stays", async (t) => {
  const page = await visit(t, "#/code", { script: blockStorage });
  await box(page, "Program").fill("# unsaved\n");
  await choose(page, "Language", "javascript");
  await settles(async () => (await text(page)).includes("function"), true);
  await page.getByText("Not saving").waitFor();
  await choose(page, "Language", "python");
  await shows(page, "# unsaved\n");
});

test("games of chess that were put aside outlast another branch, History, Back and a reload", async (t) => {
  const page = await visit(t, TWO_PEOPLE, PHONE);
  await play(page, ["e4", "e5"]);
  await press(page, "Earlier");
  assert.ok(await inSight(page.getByTestId("board")) && await inSight(button(page, "Earlier")));
  await press(page, "Play from here");
  await settles(() => inSight(button(page, "Undo")), true);
  await play(page, ["c5"], ["e4"]);
  await press(page, "Earlier");
  await press(page, "Play from here");
  await play(page, ["d5"], ["e4"]);
  await page.evaluate(() => (location.hash = "#/history"));
  await page.getByText("No games here yet").waitFor();
  await page.goBack();
  await plies(page, "e4 d5");
  await page.reload();
  await restore(page, 2, "up to e7e5");
  await plies(page, "e4 e5");
  await restore(page, 2, "up to c7c5");
  await plies(page, "e4 c5");
  await assertAccessible(page);
});

test("a game that was put aside outlasts its tab, and leaves every tab's list once it is restored", async (t) => {
  const context = await profile(t);
  const closed = await visit(t, TWO_PEOPLE, { context });
  await play(closed, ["e4", "e5"]);
  await press(closed, "Start");
  await listed(closed, 1).waitFor();
  await closed.close();
  const [page, other] = [await visit(t, "#/chess", { context }), await visit(t, "#/chess", { context })];
  await listed(other, 1).waitFor();
  await restore(page, 1, "up to e7e5");
  await plies(page, "e4 e5");
  await other.getByTestId("versions").waitFor({ state: "detached" });
});

test("Start puts the saved game aside though its worker never loaded, and asks when storage is full", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await play(page, ["d4"]);
  const worker = /chess_worker.*\.wasm/;
  await page.route(worker, (route) => route.fulfill({ status: 503 }));
  await page.reload();
  await page.getByRole("alert").waitFor();
  await press(page, "Start");
  await page.unroute(worker);
  await page.reload();
  await press(page, "Undo");
  await plies(page, "d4");

  await page.evaluate(fillStorage);
  await press(page, "Start");
  await press(page, "Cancel");
  await plies(page, "d4");
});
