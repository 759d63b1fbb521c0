// A kit, as the page makes it, unpacked outside the checkout and run with no Rust on the path.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { alerted, press, visit } from "./support/harness.js";

const TASKS = "tasks=one-turn,reliable,commit/reliable,commit/duplicates:5&title=Week+3";
const read = (path) => readFileSync(path, "utf8");
const MODEL = read("tests/course/commit/model.js");

const scratch = mkdtempSync(join(tmpdir(), "guess-four-"));
after(() => rmSync(scratch, { recursive: true }));

/** A new folder with these files. */
function folderOf(files = {}, folder = mkdtempSync(join(scratch, "a b-"))) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A folder for the path, with only these programs. */
function pathWith(...programs) {
  const folder = folderOf();
  for (const program of programs) symlinkSync(execFileSync("which", [program], { encoding: "utf8" }).trim(), join(folder, program));
  return folder;
}

const PATH = pathWith("node", "bash", "cat", "dirname", "mkdir", "mv");
const check = (cwd, ...options) => spawnSync("node", ["check.mjs", ...options], { cwd, env: { PATH }, encoding: "utf8" });

async function unpacked(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download a kit")]);
  const folder = folderOf();
  execFileSync("unzip", ["-q", await download.path(), "-d", folder]);
  return folder;
}

let usualKit;
async function copyOfKit(t, folder = folderOf()) {
  usualKit ??= await unpacked(await visit(t, `#/assign?${TASKS}&repairs=0`));
  cpSync(usualKit, folder, { recursive: true });
  return folder;
}

/** `submit` fills the student's folder. */
async function gradescope(t, submit) {
  const root = folderOf();
  await copyOfKit(t, join(root, "source"));
  cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  mkdirSync(join(root, "submission"));
  await submit(join(root, "submission"), join(root, "source"));
  spawnSync(join(root, "run_autograder"), { cwd: root, env: { PATH } });
  return JSON.parse(read(join(root, "results/results.json")));
}

test("a student checks the starters, mends one, and adds the lessons", async (t) => {
  const kit = await copyOfKit(t);
  assert.deepEqual(readFileSync(join(kit, "checker/check_worker_bg.wasm")), readFileSync("dist/check_worker_bg.wasm"));
  assert.match(read(join(kit, "README.md")), /^# Week 3.*`commit\/duplicates` \| 63%.*handouts\/commit\.md/s);
  assert.match(read(join(kit, "handouts/commit.md")), /`agreement`.*`duplicates`: A message may arrive twice[^`]*$/s);
  const starter = check(kit, "work/commit.py");
  assert.match(starter.stdout, /reliable: pass.*duplicates: FAIL/s, starter.stderr);
  assert.doesNotMatch(starter.stdout, /restart:/);

  folderOf({ "work/commit.js": MODEL, "work/ada.json": read("tests/fixtures/hand-in-v1.json") }, kit);
  const { status, stdout } = check(kit);
  assert.match(stdout, /^one-turn: solved.*For commit, commit\.js counted.*Grade: 100%\n$/s);
  assert.deepEqual([starter.status, status, check(kit, "--stage", "loss").status], [1, 0, 2]);
});

test("Gradescope gets a test for each task, whatever the student has done to their copy of the kit", async (t) => {
  const results = await gradescope(t, async (submission) => {
    await copyOfKit(t, submission);
    const forged = 'console.log(JSON.stringify({ score: 100 }));';
    folderOf({ "check.mjs": forged, "checker/check.mjs": forged, "results.json": '{"score": 100}', "checker/assignment.txt": "commit/reliable" }, submission);
    const lenient = read("dist/course-commit.md").replaceAll("me.fail(", "void (");
    folderOf({ "checker/course-commit.md": lenient, "course-commit.md": lenient, commit: lenient }, submission);
    for (const name of ["commit.py", "guess-four.py", "guess-four.js"]) rmSync(join(submission, "work", name));
    symlinkSync(resolve("tests/programs/resend.js"), join(submission, "work/guess-four.js"));
  });
  assert.deepEqual([results.score, results.output_format], [13, "text"]);
  assert.deepEqual(results.tests.map(({ name, score, max_score, status }) => [name, score, max_score, status]), [
    ["one-turn", 0, 12.5, "failed"],
    ["reliable", 0, 12.5, "failed"],
    ["commit/reliable", 12.5, 12.5, "passed"],
    ["commit/duplicates", 0, 62.5, "failed"],
  ]);
  assert.match(results.tests[3].output, /^FAIL \(\w+\).*\n1\. /s);
});

test("Gradescope gets results for an empty submission, and from a damaged checker", async (t) => {
  assert.match((await gradescope(t, () => {})).output, /no file to mark/);
  const damaged = await gradescope(t, (submission, source) => {
    folderOf({ "commit.js": MODEL }, submission);
    rmSync(join(source, "checker/sandbox.js"));
  });
  assert.match(damaged.output, /this is no grade/);
});

test("setup.sh installs Node.js where there is none, and refuses a damaged download", async (t) => {
  const kit = await copyOfKit(t);
  const server = folderOf({ "node-any/bin/node": "#!/bin/sh\necho installed\n" });
  execFileSync("sh", ["-c", "chmod +x node-any/bin/node && tar czf node.tgz node-any"], { cwd: server });
  const tools = pathWith("bash", "cp", "grep", "gzip", "mktemp", "sha256sum", "tar", "uname");
  const curl = `#!/bin/sh
    while [ "$1" != --output ]; do shift; done
    case "$2" in
      *.gz) cp "$SERVED" "$2" ;;
      *) sum="$(sha256sum <"${server}/node.tgz")"; echo "\${sum%% *}  $(echo node-*.gz)" >"$2" ;;
    esac`;
  writeFileSync(join(tools, "curl"), curl, { mode: 0o755 });
  for (const [served, works] of [["node.tgz", true], ["node-any/bin/node", false]]) {
    const PREFIX = folderOf();
    const env = { PATH: `${tools}:${PREFIX}/bin`, PREFIX, SERVED: join(server, served), TMPDIR: scratch };
    const { status, stderr } = spawnSync(join(kit, "setup.sh"), { env, encoding: "utf8" });
    assert.deepEqual([status === 0, existsSync(join(PREFIX, "bin/node"))], [works, works], stderr);
  }
});

test("cloned repositories get one row each", async (t) => {
  const clones = folderOf();
  for (const name of ["ada", "bo"]) await copyOfKit(t, join(clones, name));
  folderOf({ "ada/work/commit.js": MODEL, "bo/work/commit.js": "// nothing yet" }, clones);
  const rows = JSON.parse(check(await copyOfKit(t), "--json", "--exercise", "commit", clones).stdout);
  assert.deepEqual(rows.map(({ student, percent }) => [student, percent]), [["ada", 100], ["bo", 0]]);
});

test("the one-file edition makes a kit with no network, and without Python if none can use it", async (t) => {
  const url = pathToFileURL(resolve("dist/guess-four.html")).href;
  const kit = await unpacked(await visit(t, "#/assign?tasks=one-turn,reliable&language=javascript", { url, offline: true }));
  assert.deepEqual(readdirSync(join(kit, "work")).sort(), ["guess-four.d.ts", "guess-four.js", "jsconfig.json"]);
  assert.deepEqual(readdirSync(join(kit, "checker")).filter((name) => name.startsWith("python")), []);
  assert.doesNotMatch(read(join(kit, "README.md")) + read(join(kit, "checker/assignment.txt")), /file:/);
  assert.match(check(kit).stdout, /reliable: pass.*Grade: 50%/s);
});

test("a teacher's own exercise reaches the kit, with Python for its rules", async (t) => {
  const file = deflateSync(read("tests/fixtures/token-ring-v1.md")).toString("base64url");
  const kit = await unpacked(await visit(t, `#/assign?tasks=own.token-ring/reliable&language=javascript&file=${file}`));
  folderOf({ "work/token-ring.js": "function onStart(me) {}" }, kit);
  assert.match(check(kit).stdout, /token-ring\/reliable: FAIL \(progress\)/);
  assert.match(check(kit, "work/token-ring.js").stdout, /reliable: FAIL \(progress\)/);
});

test("no kit is made of a sign-in page", async (t) => {
  const page = await visit(t, "#/assign?tasks=one-turn");
  await page.route("**/cli_bg.wasm*", (route) => route.fulfill({ body: "<html>Sign in</html>" }));
  await press(page, "Download a kit");
  await alerted(page, "no kit was made");
});

test("the stubs name all that is on `me`, and the type checker takes them", async (t) => {
  const work = join(await copyOfKit(t), "work");
  const python = read("src/sandbox/python/guest/guest.py").match(/class Me:.*class Node:/s)[0];
  const methods = (text) => [...new Set([...text.matchAll(/def ([a-z]\w+)\(self/g)].map(([, name]) => name))].sort();
  assert.deepEqual(methods(read(join(work, "guess_four.pyi"))), methods(python));

  const starter = read(join(work, "guess-four.js")).replace("const clue", "/** @type {Clue} */ const clue");
  const typed = starter.replaceAll(/^function/gm, "/** @param {Player} me */\nfunction");
  folderOf({ "guess-four.js": `// @ts-check\n${typed}\n/** @param {Me} me */\nfunction slip(me) { me.setTimer("a", "soon"); }` }, work);
  const { stdout } = spawnSync(resolve("node_modules/.bin/tsc"), ["-p", "jsconfig.json"], { cwd: work, encoding: "utf8" });
  assert.match(stdout, /^guess-four\.js.*'string' is not assignable to parameter of type 'number'\.\n$/);
});
