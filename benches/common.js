// @ts-check
import { launchChromium } from "../tests/browser/support/browsers.js";
import { serveSite } from "../tests/browser/support/site.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {number[]} values
 * @param {number} share From 0 to 1.
 * @returns {number}
 */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/**
 * Prints a figure, and its ratio to its limit.
 * @param {string} name
 * @param {number} value
 * @param {string} unit
 * @param {number} limit
 */
export function report(name, value, unit, limit) {
  console.log(`${name.padEnd(62)}${value.toFixed(1).padStart(8)} ${unit.padEnd(3)} ${(value / limit).toFixed(2)} of the limit of ${limit}`);
}

/** Chromium and the release site. Each page opens in a profile of its own, with a cold cache. */
export async function laboratory() {
  const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  /** @type {(fragment: string, script?: () => void) => Promise<Page>} */
  const open = async (fragment, script = () => {}) => {
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(180_000);
    await page.addInitScript(script);
    await page.goto(site.url + fragment);
    await page.locator("main[tabindex]").waitFor();
    return page;
  };
  return { open, site, close: () => Promise.all([browser.close(), site.close()]) };
}

/**
 * Presses a button, and gives the milliseconds until the page has what the selector names.
 * @param {Page} page
 * @param {string} name
 * @param {string} selector
 * @returns {Promise<number>}
 */
export function timePress(page, name, selector) {
  return page.getByRole("button", { name, exact: true }).evaluate((/** @type {HTMLElement} */ button, selector) => {
    const started = performance.now();
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() - started);
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
      button.click();
    });
  }, selector);
}
