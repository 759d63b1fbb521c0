import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { findBrowser } from "./support/browsers.js";
import { DIST, serveSite } from "./support/site.js";

const site = await serveSite();
after(site.close);

const GAME = "#/?left=entropy&right=racer&left-secret=0123&right-secret=4567&speed=4&autostart=1";
const ADDRESSES = [site.url + GAME, pathToFileURL(`${DIST}/guess-four.html`).href + GAME];
const WINNING_GUESS = `document.querySelector("[data-testid=outcome]") && document.querySelector(".winner .move:last-of-type").dataset.guess`;

async function eventually(look) {
  for (let tries = 0; tries < 240; tries += 1) {
    const found = await look().catch(() => undefined);
    if (found) return found;
    await sleep(250);
  }
  return "nothing in time";
}

test("Firefox plays a whole game from the site and from the one file", async (t) => {
  // Ubuntu's Firefox is a snap, which cannot read a profile in the temporary folder.
  const userDataDir = resolve("test-results/firefox");
  await rm(userDataDir, { recursive: true, force: true });
  await mkdir(userDataDir, { recursive: true });
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: findBrowser("firefox"), userDataDir });
  t.after(() => firefox.close());
  for (const address of ADDRESSES) {
    const page = await firefox.newPage();
    await page.goto(address);
    assert.match(await eventually(() => page.evaluate(WINNING_GUESS)), /^(0123|4567)$/, address);
  }
});

test("WebKit plays a whole game from the site and from the one file", { skip: process.platform !== "linux" && "its driver is for Linux" }, async (t) => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const driver = spawn("xvfb-run", ["--auto-servernum", findBrowser("webkit"), `--port=${port}`], { detached: true, stdio: "ignore" });
  t.after(() => process.kill(-driver.pid));
  const call = async (path, body) => (await (await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) })).json()).value;
  const { sessionId } = await eventually(() => call("session", { capabilities: {} }));
  for (const url of ADDRESSES) {
    await call(`session/${sessionId}/url`, { url });
    const guess = await eventually(() => call(`session/${sessionId}/execute/sync`, { script: `return ${WINNING_GUESS}`, args: [] }));
    assert.match(JSON.stringify(guess), /^"(0123|4567)"$/, url);
  }
});
