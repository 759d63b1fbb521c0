import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results", "dist", "target"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Tests and benchmarks run in Node, and send functions to the page.
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
