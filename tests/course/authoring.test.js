// The checks of a teacher's own file, on the real interpreters.
import assert from "node:assert/strict";
import { test } from "node:test";

import { read, run, withFiles } from "./support.js";

const RING = read("tests/fixtures/token-ring-solved-v1.md");

function edited(before, after) {
  assert.ok(RING.includes(before), before);
  return RING.replace(before, after);
}

/** The exit status, and each file's checks. */
function checksOf(...texts) {
  const files = Object.fromEntries(texts.map((text, place) => [`${place}.md`, text]));
  const { status, stdout, stderr } = withFiles(files, (paths) => run("--json", ...paths));
  assert.ok(stdout, stderr);
  return { status, files: JSON.parse(stdout).map(({ checks }) => checks) };
}

test("the templates, the fixture and the manual's token ring pass their checks", () => {
  const manual = read("docs/authoring.md");
  assert.ok(manual.trimEnd().split("\n").length < 60);
  const [, ring] = manual.split(/^````\n/m);
  const starter = /^```js starter\n.*?^```\n/ms.exec(ring)[0];
  const followed = ring + starter.replace("js starter", /mark it `(.+?)`/.exec(manual)[1]);
  const { status, files } = checksOf(followed, RING, ...["python", "javascript"].map((name) => read(`src/authoring/templates/${name}.md`)));
  assert.deepEqual(files.map((checks) => checks.map(({ holds, sentence }) => holds || sentence)), Array(4).fill([true, true, true]));
  assert.equal(status, 0);
});

test("each way in which an exercise can be wrong fails a check, at its line", () => {
  const solution = /^```js solution\n(.*?)^```\n/ms.exec(RING);
  const cases = [
    [edited(solution[0], ""), 48, /There is none/],
    [edited("count > me.seen", "count >= me.seen"), 36, /breaks “turn” in “duplicates”/],
    [edited("me.seen + 1", "me.seen + one"), 38, /breaks “error”.*one/],
    [edited("week: 4", "week: 4\nmessages: 5"), 37, /with 6 messages.*“messages: 5”/],
    [edited(/^```js starter\n(.*?)^```\n/ms.exec(RING)[1], solution[1]), 44, /full marks for nothing/],
    [edited("/* Pass the token on. */", "pass();"), 46, /breaks “error”/],
    [edited("faulty duplicates turn", "faulty reliable turn"), 49, /passes “reliable”\. Either the rules miss/],
    [edited("faulty duplicates turn", "faulty duplicates progress"), 49, /breaks “turn”/],
    [edited("me.holder = node;", "me.holder = nobody;"), 29, /rules have a mistake.*nobody/],
    [edited("me.holder = node;", "for (;;);"), 28, /rules have a mistake\. Endless loop/],
    [edited("small: [laps(2)]", "small: Array(33).fill(laps(2))"), 20, /1 to 32 small/],
  ];
  const { status, files } = checksOf(...cases.map(([text]) => text));
  for (const [place, [, line, words]] of cases.entries()) {
    const failed = files[place].find(({ holds }) => !holds);
    assert.match(failed?.sentence ?? "All hold.", words);
    assert.equal(failed.line, line, failed.sentence);
  }
  assert.equal(status, 1);
});

test("a lesson is checked too, and a wrong repair that is called right fails at its line", () => {
  const lesson = read("tests/fixtures/last-seat-v1.md");
  const { files: [sound, unsound] } = checksOf(lesson, lesson.replace("Wrong:", "Right:"));
  assert.ok(sound.length > 5 && sound.every(({ holds }) => holds));
  const heading = lesson.slice(0, lesson.indexOf("Wrong:")).split("\n").findLastIndex((line) => line.startsWith("## Repair")) + 1;
  assert.equal(unsound.find(({ holds }) => !holds).line, heading);
});

test("a class's programs are marked by the file, even if it has the name of one of ours", () => {
  const [solution, faulty] = [/js solution\n(.*?)```/s, /js faulty[^\n]*\n(.*?)```/s].map((block) => block.exec(RING)[1]);
  const files = { "commit.md": edited("token-ring", "commit"), "ada.js": solution, "bo.js": faulty };
  const { stdout } = withFiles(files, ([file, ...programs]) => run("--exercise", file, "--tasks", "own.commit/reliable,own.commit/duplicates:3", "--json", ...programs));
  assert.deepEqual(JSON.parse(stdout).map(({ percent }) => percent), [100, 25]);
});

test("a file that cannot be read is refused at its line", () => {
  const { status, stderr } = withFiles({ "ring.md": edited("js solution", "js soluton") }, (paths) => run(...paths));
  assert.match(stderr, /ring\.md: Line 36: .*“soluton”/);
  assert.equal(status, 2);
});
