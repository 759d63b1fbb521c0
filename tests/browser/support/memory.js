// Plays Memory from what the page shows.

/** An init script: it notes each flash of the current showing, and when every flash came. */
export function watchFlashes() {
  Object.assign(window, { flashes: [], flashTimes: [] });
  const note = ({ target: { dataset }, attributeName, oldValue }) => {
    if (attributeName === "data-phase" && dataset.phase === "watch" && oldValue !== "watch") window.flashes = [];
    if (attributeName === "data-lit" && dataset.lit === "true" && oldValue !== "true") {
      window.flashes.push(Number(dataset.index));
      window.flashTimes.push([window.flashes.length, performance.now()]);
    }
  };
  const attributeFilter = ["data-lit", "data-phase"];
  new MutationObserver((changes) => changes.forEach(note)).observe(document, { subtree: true, attributeOldValue: true, attributeFilter });
}

export async function playLevel(page, { well = true, byKeys = false } = {}) {
  await page.locator("[data-phase=repeat]").waitFor();
  const flashes = await page.evaluate(() => window.flashes);
  for (const pad of well ? flashes : [(flashes[0] + 1) % 4]) {
    await (byKeys ? page.keyboard.press(String(pad + 1)) : page.getByTestId("pad").nth(pad).click());
  }
  await page.waitForFunction(() => !document.querySelector("[data-phase=repeat]"));
  return flashes;
}
