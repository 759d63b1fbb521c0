// scripts/check, with the real interpreters.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { INPUTS, MISTAKES, PROBES, PROGRAMS, UNREPEATABLE, WELL_HIDDEN, WITH_HABITS, sound, starter } from "./catalogue.js";

/** Writes the files to a folder of their own, and runs the script there. */
function check(t, files, ...options) {
  const cwd = mkdtempSync(join(tmpdir(), "guess-four-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return spawnSync(resolve("scripts/check"), options, { cwd, encoding: "utf8", maxBuffer: 100_000_000 });
}

/** Each program's stages. They share one run of the script, since an interpreter takes a second to start. */
function stagesOf(t, programs, ...options) {
  const files = Object.fromEntries(programs.map(({ name, source }) => [name, source]));
  const { stdout, stderr } = check(t, files, "--json", ...options, ...Object.keys(files));
  assert.notEqual(stdout, "", stderr);
  return JSON.parse(stdout).map(({ stages }) => stages);
}

const rulesOf = (stages) => stages.map(({ verdict, rule }) => rule ?? verdict).join(" ");

test("each program gets its verdicts", async (t) => {
  for (const [place, stages] of stagesOf(t, PROGRAMS).entries()) {
    const { name, verdicts, isTooLargeToWalk } = PROGRAMS[place];
    await t.test(`${name}: ${verdicts}`, () => {
      assert.equal(rulesOf(stages), verdicts);
      for (const { verdict, surprises, sentence } of stages) {
        if (verdict === "pass" && !isTooLargeToWalk) assert.equal(surprises, 3, sentence);
      }
    });
  }
});

test("students' files get theirs, and the words that they need", async (t) => {
  for (const [place, stages] of stagesOf(t, INPUTS).entries()) {
    const { name, verdicts, words } = INPUTS[place];
    await t.test(`${name}: ${verdicts}`, () => {
      assert.equal(rulesOf(stages), verdicts);
      if (words) for (const { sentence } of stages) assert.match(sentence, words);
    });
  }
});

test("chatter, counters and a debugging list change neither a pass nor a fail", async (t) => {
  for (const [place, stages] of stagesOf(t, WITH_HABITS, "--stage", "duplicates,loss").entries()) {
    const { name, verdicts } = WITH_HABITS[place];
    await t.test(name, () => assert.equal(stages.map(({ verdict }) => verdict).join(" "), verdicts));
  }
});

test("long runs find what a walk has no room for", (t) => {
  const [stages] = stagesOf(t, [{ name: "a.js", source: WELL_HIDDEN }], "--stage", "reordering");
  assert.equal(rulesOf(stages), "progress");
});

test("each mistake is named, at its own line", (t) => {
  const programs = MISTAKES.map(([extension, source], place) => ({ name: `${place}.${extension}`, source }));
  for (const [place, stages] of stagesOf(t, programs).entries()) {
    const [, source, words, line] = MISTAKES[place];
    for (const { rule, error } of stages) {
      assert.equal(rule, "error", source);
      assert.match(error.message, words);
      if (line) assert.equal(error.line, line, source);
    }
  }
});

test("a program that a fresh copy does not repeat is told so, and the clock and the dice are no such cause", (t) => {
  const stamped = sound.js.replace("code: me.pending", "code: me.pending, at: Date.now() + Math.random()");
  const programs = [{ name: "a.py", source: UNREPEATABLE }, { name: "b.js", source: stamped }, { name: "c.js", source: stamped }];
  const [[unrepeatable], first, second] = stagesOf(t, programs, "--stage", "everything");
  assert.match(unrepeatable.error.message, /not deterministic/);
  assert.equal(rulesOf(first), "pass");
  assert.deepEqual(first, second);
});

test("a program reaches nothing outside its interpreter", (t) => {
  const programs = Object.entries(PROBES).map(([extension, source]) => ({ name: `probe.${extension}`, source }));
  for (const [{ error }] of stagesOf(t, programs)) assert.match(error.message, /reached \[\]/);
});

test("a sandbox that dies leaves one program undecided, and the next gets a new one", (t) => {
  const copy = mkdtempSync(join(tmpdir(), "guess-four-"));
  t.after(() => rmSync(copy, { recursive: true }));
  for (const name of readdirSync("dist").filter((each) => /^(check|cli|sandbox|javascript)/.test(each))) copyFileSync(join("dist", name), join(copy, name));
  appendFileSync(join(copy, "sandbox.js"), `const serve = onmessage;
    onmessage = (event) => (event.data.request.includes("fatal") ? (postMessage({}), process.exit(1)) : serve(event));`);
  writeFileSync(join(copy, "a.js"), "// fatal");
  writeFileSync(join(copy, "b.js"), "// idle");
  const run = (...options) => spawnSync(process.execPath, ["check.mjs", ...options], { cwd: copy, encoding: "utf8" });
  const alone = run("--stage", "loss", "a.js");
  assert.deepEqual([alone.status, /loss: undecided\./.test(alone.stdout)], [1, true]);
  const [a, b] = JSON.parse(run("--json", "--tasks", "loss", "a.js", "b.js").stdout);
  assert.deepEqual([a.percent, rulesOf(a.stages), rulesOf(b.stages)], [0, "undecided", "progress"]);
  assert.match(a.reasons.join(), /^Undecided, which earns nothing: loss\./);
});

test("the exit status tells a pass from a failure and from a check that could not be made", (t) => {
  const files = { "a.py": `\ufeff${starter.py.replaceAll("    ", "\t").replaceAll("\n", "\r\n")}`, "notes.txt": "hello" };
  const passed = check(t, files, "--exercise", "guess-four", "--stage", "Reliable", "a.py");
  assert.deepEqual([passed.status, /reliable: pass\. No rule is broken in \d+ states/.test(passed.stdout)], [0, true]);
  const failed = check(t, files, "a.py");
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /loss: FAIL \(progress\).*guess 1 was lost/);
  for (const options of [["missing.py"], ["notes.txt"], ["--stage", "lost", "a.py"], ["--exercise", "go", "a.py"], [], ["--fast", "a.py"], ["--json", "--csv", "a.py"], ["--maximum", "20", "a.py"], ["--canvas", "--maximum", "0", "a.py"]]) {
    assert.equal(check(t, files, ...options).status, 2);
  }
});

test("a misspelt handler gets a hint", (t) => {
  const { stdout } = check(t, { "a.py": starter.py.replace("def on_message", "def onMessage") }, "--stage", "reliable", "a.py");
  assert.match(stdout, /hint: Line 8: “onMessage” is never called. In Python, the handler is named “on_message”/);
});

test("a folder is marked, and one bad file stops no other", (t) => {
  const files = {
    "ada.json": readFileSync("tests/fixtures/hand-in-v1.json"),
    "bo.js": sound.js,
    "brackets.js": readFileSync("tests/programs/inputs/nested-brackets.js"),
    "endless.js": "for (;;) {}\n",
    "essay.docx": "PK",
  };
  const { stdout, status } = check(t, files, "--csv", "--tasks", "one-turn,reliable,loss:2", ".");
  const rows = stdout.trim().split("\r\n").map((row) => row.split(",").slice(0, 3).join());
  assert.deepEqual(rows, ["file,student,percent", "ada.json,Ada Lovelace,50", "bo.js,bo,75", "brackets.js,brackets,0", "endless.js,endless,0", "essay.docx,essay,0"]);
  assert.equal(status, 1);
});

test("the command line gives the files for Moodle and Canvas", (t) => {
  const input = (name) => readFileSync(`tests/core/marking/inputs/${name}`);
  const files = { "class.zip": input("moodle-5-groups.zip"), "grades.csv": input("moodle-5-groups.csv"), "lee_602_9004_a.js": sound.js };
  const moodle = check(t, files, "--tasks", "reliable,loss", "--moodle", "--worksheet", "grades.csv", "class.zip").stdout;
  assert.match(moodle, /\nParticipant 11,Eve Evans,10,10,20\d\d-.*\r\nParticipant 13,Carol Núñez,5,10,/);
  const guessed = check(t, files, "--tasks", "reliable,loss", "--moodle", "class.zip");
  assert.deepEqual([guessed.status, guessed.stdout], [2, ""]);
  const canvas = check(t, files, "--tasks", "one-turn,reliable", "--canvas", "--maximum", "15", "lee_602_9004_a.js").stdout;
  assert.match(canvas, /\nPoints Possible,,,,,15\r\nlee,602,,,,7\.5\r\n$/);
});
