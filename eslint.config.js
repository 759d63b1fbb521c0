import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results", "dist", "target", "tests/*/inputs"] },
  js.configs.recommended,
  // The build fills in these constants.
  {
    files: ["src/app/js/*.js"],
    languageOptions: { globals: { ...globals.browser, PART_FILES: "readonly", BUNDLE_OF: "readonly", VERSION: "readonly", CACHED_FILES: "readonly", INTERPRETER_FILES: "readonly" } },
  },
  { files: ["src/cli/*.js"], languageOptions: { globals: { ...globals.node, INTERPRETER_FILES: "readonly" } } },
  { files: ["src/editor/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/sandbox/**/*.js", "scripts/**/*.js", "src/homework/kit/files/*.mjs"], languageOptions: { globals: { ...globals.worker, ...globals.node } } },
  // A player's handlers are called from outside its file.
  {
    files: ["tests/course/*/**/*.js", "tests/programs/{resend,ticker}.js"],
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^on[A-Z]" }] },
  },
  // A faulty program is a sound one with something left out.
  { files: ["tests/course/*/faulty/*.js"], rules: { "no-unused-vars": "off" } },
  // Tests and benchmarks run in Node, and send functions to the page.
  { files: ["tests/**/*.js", "benches/**/*.js", "docs/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
