// Finds the installed browsers. Run with a name, it succeeds if that one is here.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const CANDIDATES = {
  chromium: ["google-chrome", "chromium", "chromium-browser", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
  firefox: ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  webkit: ["WebKitWebDriver"],
};

export function findBrowser(name) {
  const places = (program) => (program.startsWith("/") ? [program] : process.env.PATH.split(delimiter).map((folder) => join(folder, program)));
  return CANDIDATES[name].flatMap(places).find(existsSync);
}

export const CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];

export async function launchChromium(flags = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: findBrowser("chromium"), args: [...CHROMIUM_FLAGS, ...flags] });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(findBrowser(process.argv[2]) ? 0 : 1);
