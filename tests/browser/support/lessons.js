import { press } from "./harness.js";

const met = (page) => page.locator("[data-testid=goal][data-met=true]");
const deal = async (page) => String(await page.locator(".story, .goal p, .pseudocode").allTextContents());

/** How a step is told, and the name of the button that takes it. */
const STEPS = [
  [/^(\w+) got (.+?) from (\w+)\..*/, "Deliver $2 from $3 to $1"],
  [/^(.+) was lost\.$/, "Lose $1"],
  [/^(.+) was doubled\.$/, "Double $1"],
  [/^(\w+) ran its job (\w+)\..*/, "Run $1’s job $2"],
  [/^(\w+) finished (.+?)\..*/, "Finish $1’s work $2"],
  [/^(\w+) saw its timer (\w+) run out.*/, "Run out $1’s timer $2"],
  [/^(\w+) crashed, and started again.*/, "Restart $1"],
  [/^(\w+) crashed\..*/, "Crash $1"],
];

/**
 * Watches the solution that Learn shows, which is for another deal, and finds the seed of that deal.
 * Leaves the page there, and gives the seed and the names of the buttons that solve it.
 */
export async function learnASolution(page) {
  await press(page, "Show a solution");
  const slider = page.getByLabel("Step of the run");
  const choices = [];
  for (let step = 1; step <= Number(await slider.getAttribute("max")); step += 1) {
    await slider.fill(String(step));
    const told = await page.locator(".latest").textContent();
    choices.push(told.replace(...STEPS.find(([pattern]) => pattern.test(told))));
  }
  await slider.fill("0");
  const shown = await deal(page);
  const address = page.url().replace(/seed=\d+&?/, "").replace(/&+$/, "");
  for (let seed = 1; seed <= 24; seed += 1) {
    await page.evaluate((address) => new Promise((resolve) => {
      addEventListener("hashchange", () => requestAnimationFrame(resolve), { once: true });
      location.replace(location.href === address ? `${address}&` : address);
    }), `${address}&seed=${seed}`);
    await page.getByTestId("choice").first().waitFor();
    if ((await deal(page)) === shown) return { seed, choices };
  }
  throw new Error(`no seed of ${address} deals the solution that was shown`);
}

export async function solveWith(page, choices) {
  for (const name of choices) await page.getByRole("button", { name, exact: true }).first().click();
  await met(page).waitFor();
}

/** The first lesson cannot be lost. */
export async function solveTheFirstLesson(page) {
  await page.getByTestId("choice").first().waitFor();
  while ((await met(page).count()) === 0) await page.getByTestId("choice").first().click();
}
