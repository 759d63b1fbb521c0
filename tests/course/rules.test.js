// An exercise's rules as a program: whose fault a failure is, and the helper for linearizability.
import assert from "node:assert/strict";
import { test } from "node:test";

import { readBuilt } from "../../src/sandbox/build/cache.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { check, read, run, withFiles } from "./support.js";

const RING = read("tests/fixtures/token-ring-v1.md");
const COMMIT = read("course/commit.md");
const MODEL = read("tests/course/commit/model.js");

const PASSER = `
function onStart(me) { me.lap = 0; me.hasToken = me.name === "a"; pass(me); }
function onRequest(me, { kind }) {
  me.wants = kind === "want";
  if (!me.wants) pass(me);
}
function onMessage(me, { lap }) {
  if (lap <= me.lap) return;
  Object.assign(me, { lap, hasToken: true });
  if (me.wants) me.report({ kind: "speak", lap });
  else pass(me);
}
function pass(me) {
  if (me.hasToken) me.send({ kind: "token", lap: me.lap + 1 }, me.next);
  me.hasToken = false;
}`;

function edited(text, before, after) {
  assert.ok(text.includes(before), before);
  return text.replace(before, after);
}

/** Each program's status in one stage. */
function statuses(exercise, sources, stage = "reliable") {
  const programs = Object.fromEntries(sources.map((source, place) => [`${place}.js`, source]));
  return withFiles({ "exercise.md": exercise, ...programs }, ([file, ...paths]) => check(file, paths, [stage]).flat());
}

test("a teacher's file, with rules in Python, judges programs", () => {
  const [sound, eager, backwards] = statuses(RING, [
    PASSER,
    edited(PASSER, "if (!me.wants) pass(me);", 'if (me.wants) me.report({ kind: "speak" });'),
    edited(PASSER, "me.next", '"c"'),
  ], "duplicates");
  assert.equal(sound.verdict, "pass", sound.sentence);
  assert.equal(eager.rule, "exclusion");
  assert.deepEqual(eager.evidence.map(({ sentence }) => sentence), ["b reports “speak”", "b reports “speak” (lap: 1)"]);
  assert.equal(backwards.sentence, "a failed. It sent a message to c, but it may send only to b and itself.");
});

test("files are marked for a teacher's file, and never for the course's exercise of the same name", () => {
  withFiles({ "ring.md": RING, "mine.md": COMMIT, "ada.js": PASSER }, ([ring, mine, program]) => {
    assert.match(run("--csv", "--exercise", ring, "--stage", "reliable", program).stdout, /^ada\.js,ada,100,/m);
    const { status, stderr } = run("--exercise", mine, "--tasks", "commit/loss", program);
    assert.deepEqual([status, stderr.includes("own.commit/reliable")], [2, true]);
  });
});

test("a malformed report is the program's error, and a further field changes nothing", () => {
  const report = '{ kind: "decide", commit }';
  const [plain, fuller, ...malformed] = statuses(COMMIT, [
    report, '{ kind: "decide", commit, yeses: [...me.yeses] }', "{ commit }", '{ kind: "decide" }', '{ kind: "decide", commit: 1 }',
  ].map((other) => edited(MODEL, report, other)));
  assert.deepEqual([fuller.verdict, fuller.states], ["pass", plain.states]);
  assert.deepEqual(malformed.map(({ rule, sentence }) => [rule, sentence.split("malformed: ")[1]]), [
    ["error", "its “kind” must be “decide”."],
    ["error", "it lacks the field “commit”."],
    ["error", "its “commit” must be true or false."],
  ]);
});

test("a program cannot reach the rules", () => {
  const meddler = "function onStart(me) { globalThis.owed = () => null; me.request = 'forgotten'; me.decisions = {}; }";
  assert.equal(statuses(COMMIT, [meddler])[0].rule, "progress");
});

test("a mistake in the rules is named at its line, and fails no program", () => {
  const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split("\n").length;
  for (const [text, before, after, words, isAtItsLine] of [
    [COMMIT, "me.decisions[node] = commit;", "me.decision[node] = commit;", /TypeError/, true],
    [COMMIT, "me.decisions[node] = commit;", "onReport(me, node, { commit });", /Runaway recursion/],
    [COMMIT, "me.isExcused = false;", "me.isExcused = ;", /SyntaxError/, true],
    [COMMIT, "me.isExcused = false;", "me.isExcused = new Set();", /cannot hold a Set/],
    [COMMIT, "me.isExcused = false;", 'me.fail("typo", "x");', /“typo” is not listed/],
    [COMMIT, 'me.request = "taken";', "", /changed nothing/],
    [COMMIT, '{ node: "coordinator", request', '{ node: "z", request', /no node “z”/],
    [COMMIT, "small: all", "small: []", /1 to 32 small/],
    [RING, "def on_report(me, node, report):\n    if me.speaker:", "def on_report(me, node, report):  \n    if me.talker:", /AttributeError/],
  ]) {
    const [{ verdict, sentence }] = statuses(edited(text, before, after), [text === RING ? PASSER : MODEL]);
    assert.equal(verdict, "undecided", sentence);
    assert.match(sentence, words);
    if (isAtItsLine) assert.match(sentence, new RegExp(`Line ${lineOf(text, before)}:`));
    if (text === RING) assert.match(sentence, new RegExp(`Line ${lineOf(text, before) + 1}:`));
  }
});

test("the command line refuses an unknown exercise, stage or file", () => {
  withFiles({ "bad.md": edited(RING, "week: 4", "week: soon") }, ([bad]) => {
    for (const [options, words] of [
      [["--exercise", "chess"], /path of an exercise’s file, or .*commit/],
      [["--exercise", "commit", "--stage", "crash"], /reliable, duplicates, loss or restart/],
      [["--exercise", bad], /bad\.md: Line 5: “week”/],
    ]) {
      const { status, stderr } = run(...options, "tests/course/commit/model.js");
      assert.equal(status, 2);
      assert.match(stderr, words);
    }
  });
});

/** Tries every order of the operations. One that never ended may be left out. */
function hasAnOrder(operations, value = null) {
  if (operations.every(({ end }) => end === Infinity)) return true;
  return operations.some((first) => operations.every(({ end }) => end > first.start)
    && ("value" in first || first.end === Infinity || first.result === value)
    && hasAnOrder(operations.filter((other) => other !== first), first.value ?? value));
}

/** Events of a register, and how many of them come before the first that no order fits. */
function randomHistory(random) {
  const [events, operations, open] = [[], [], []];
  for (let time = 0; time < 16; time += 1) {
    if (open.length === 0 || (open.length < 3 && random(2))) {
      const operation = { start: time, end: Infinity, ...(random(2) ? { value: random(3) } : {}) };
      open.push(operation);
      operations.push(operation);
      events.push(["call", time, operation.value ?? "read"]);
    } else if (random(5) === 0) {
      events.push(["abandon", open.splice(random(open.length), 1)[0].start, null]);
    } else {
      const [operation] = open.splice(random(open.length), 1);
      const written = [null, ...operations.flatMap(({ value }) => value ?? [])].slice(-3);
      Object.assign(operation, { end: time, result: "value" in operation ? null : written[random(written.length)] });
      events.push(["answer", operation.start, operation.result]);
      if (!hasAnOrder(operations)) return { events, fitting: time };
    }
  }
  return { events, fitting: events.length };
}

const JUDGES = {
  javascript: `${read("src/check/script/linearizable.js")}
function judge(me, events) {
  const apply = (value, operation) => (operation === "read" ? [value, value] : [operation, null]);
  let history = linearizable.start(null);
  for (const [place, [kind, id, value]] of events.entries()) {
    if (linearizable[kind](history, id, value, apply) === false) return [place, JSON.stringify(history).length];
    history = JSON.parse(JSON.stringify(history));
  }
  return [events.length, JSON.stringify(history).length];
}`,
  python: `${read("src/check/script/linearizable.py")}
import json
def judge(me, events):
    apply = lambda value, operation: (value, value) if operation == "read" else (operation, None)
    history = linearizable.start(None)
    for place, (kind, name, value) in enumerate(events):
        more = {"call": [value], "abandon": [], "answer": [value, apply]}[kind]
        if getattr(linearizable, kind)(history, name, *more) is False:
            return [place, len(json.dumps(history))]
        history = json.loads(json.dumps(history))
    return [len(events), len(json.dumps(history))]`,
};

for (const [language, source] of Object.entries(JUDGES)) {
  test(`linearizability in ${language} agrees with trying every order, and keeps little`, async () => {
    const sandbox = new Sandbox(readBuilt);
    await sandbox.load(language);
    const ask = (question) => JSON.parse(sandbox.ask(JSON.stringify(question)));
    ask({ open: { program: 0, language, source } });
    const { state } = ask({ call: { program: 0, node: 0, input: { start: { me: {}, seed: 1 } } } });
    const judge = (events) => {
      const reply = ask({ call: { program: 0, node: 0, state, input: { invoke: { name: "judge", arguments: JSON.stringify([events]) } } } });
      assert.equal(reply.error, undefined);
      return JSON.parse(reply.returned);
    };

    let seed = 1;
    const random = (bound) => (seed = (seed * 48_271) % 2_147_483_647) % bound;
    const histories = Array.from({ length: 300 }, () => randomHistory(random));
    for (const { events, fitting } of histories) assert.equal(judge(events)[0], fitting, JSON.stringify(events));
    const sound = histories.filter(({ events, fitting }) => fitting === events.length).length;
    assert.ok(sound > 50 && sound < 250, `${sound} of 300 histories are linearizable`);

    const long = Array.from({ length: 100 }, (_, value) => [["call", "w", value], ["call", "r", "read"], ["answer", "r", value], ["answer", "w", null]]).flat();
    const [fitting, characters] = judge(long);
    assert.ok(fitting === long.length && characters < 100, `${fitting} events, ${characters} characters`);
  });
}
