// Bundles and minifies the site's JavaScript and CSS, with esbuild.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { buildSync, transformSync } from "esbuild";

const OLDEST_BROWSERS = ["chrome111", "firefox121", "safari16.4"];
/** @type {import("esbuild").BuildOptions} Plain scripts, which a page on a disk can run too. */
const BUNDLE = { bundle: true, minify: true, format: "iife", target: "es2022", charset: "utf8", logLevel: "error" };

/**
 * @param {string} split The folder with the scripts of wasm-bindgen and the splitter.
 * @param {Record<string, unknown>} constants
 * @returns {string} Those two and src/app/js, as one script.
 */
export function bundlePage(split, constants) {
  const loader = join(split, "__wasm_split.js");
  const ownFetch = 'import { fetchPart as fetch } from "js/parts.js";\n';
  writeFileSync(loader, ownFetch + readFileSync(loader, "utf8"));
  const definitions = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = buildSync({
    ...BUNDLE,
    entryPoints: ["src/app/js/boot.js"],
    alias: { js: "./src/app/js", program: resolve(split, "app.js") },
    define: { ...Object.fromEntries(definitions), "import.meta.url": '"file:///"' },
    write: false,
  });
  return outputFiles[0].text.trim();
}

/** @param {string} site */
export function bundleEditor(site) {
  const outfile = join(site, "editor.js");
  buildSync({ ...BUNDLE, format: "esm", entryPoints: ["src/editor/editor.js"], loader: { ".css": "text" }, outfile });
}

/** @param {string} site */
export function bundleSandbox(site) {
  buildSync({ ...BUNDLE, entryPoints: ["src/sandbox/worker.js"], outfile: join(site, "sandbox.js") });
}

/**
 * @param {string} site
 * @param {object} interpreterFiles
 */
export function bundleCommandLine(site, interpreterFiles) {
  const define = { INTERPRETER_FILES: JSON.stringify(interpreterFiles) };
  const outfile = join(site, "check.mjs");
  buildSync({ ...BUNDLE, minify: false, format: "esm", platform: "node", entryPoints: ["src/cli/main.js"], define, outfile });
}

/** @param {string} file */
export function minifyWorker(file) {
  writeFileSync(file, transformSync(readFileSync(file, "utf8"), { minify: true, target: "es2022" }).code);
}

/**
 * @param {string} page
 * @returns {string}
 */
export function minifyStyles(page) {
  return page.replace(/<style[^>]*>(.*?)<\/style>/gs, (_element, source) => {
    const { code } = transformSync(source, { loader: "css", minify: true, charset: "utf8", target: OLDEST_BROWSERS });
    return `<style>${code.trim()}</style>`;
  });
}
