// Every exercise of course/, against the programs in the folder of its name. GUESS_FOUR_ALL=1 checks all four
// solutions, and not only the first.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { EXERCISES, SOLUTIONS, check, read, run, stagesOf, startersOf, withFiles } from "./support.js";

const LEAST_FAULTY = 4;

/** The stage and the rule of a first line such as `# fails: restart agreement`. */
function pinOf(path) {
  const pin = /^(?:# |\/\/ )?fails: (\S+) (\S+)$/.exec(read(path).split("\n")[0].trim());
  assert.ok(pin, `${path} must begin with its stage and rule, as in "fails: restart agreement"`);
  return { stage: pin[1], rule: pin[2] };
}

const outcomeOf = ({ verdict, rule }) => rule ?? verdict;

for (const exercise of EXERCISES) {
  const [file, folder] = [`course/${exercise}.md`, `tests/course/${exercise}`];

  if (!existsSync(folder)) {
    test(`${exercise}: the programs in its own file pass their checks`, () => {
      const { status, stdout, stderr } = run(file);
      assert.equal(status, 0, stdout + stderr);
    });
    continue;
  }

  test(`${exercise}: the solutions pass, and the model sends as many messages as the file says`, () => {
    assert.deepEqual(SOLUTIONS.filter((name) => !readdirSync(folder).includes(name)), []);
    const names = process.env.GUESS_FOUR_ALL ? SOLUTIONS : SOLUTIONS.slice(0, 1);
    const stated = Number(/^messages: (\d+)$/m.exec(read(file))?.[1]);
    for (const [place, stages] of check(file, names.map((name) => `${folder}/${name}`)).entries()) {
      for (const { stage, verdict, sentence } of stages) assert.equal(verdict, "pass", `${names[place]}, ${stage}: ${sentence}`);
      if (names[place].startsWith("model")) assert.equal(stages[0].messages, stated, names[place]);
    }
  });

  test(`${exercise}: the starters run, and first fail where they are meant to`, () => {
    const { stage, rule } = pinOf(`${folder}/starter.txt`);
    const stages = stagesOf(exercise).slice(0, stagesOf(exercise).indexOf(stage) + 1);
    assert.notEqual(rule, "error");
    const { py, js } = startersOf(exercise);
    for (const found of withFiles({ "starter.py": py, "starter.js": js }, (paths) => check(file, paths, stages))) {
      assert.deepEqual(found.map(outcomeOf), [...stages.slice(1).fill("pass"), rule], found.at(-1).sentence);
    }
  });

  test(`${exercise}: each faulty program breaks its rule in its stage`, () => {
    const faulty = readdirSync(`${folder}/faulty`).map((name) => `${folder}/faulty/${name}`).map((path) => ({ path, ...pinOf(path) }));
    assert.ok(faulty.length >= LEAST_FAULTY);
    const wrong = [];
    for (const stage of new Set(faulty.map(({ stage }) => stage))) {
      const programs = faulty.filter((program) => program.stage === stage);
      for (const [place, [found]] of check(file, programs.map(({ path }) => path), [stage]).entries()) {
        const { path, rule } = programs[place];
        if (outcomeOf(found) !== rule) wrong.push(`${path} got ${outcomeOf(found)}, not ${rule}: ${found.sentence}`);
      }
    }
    assert.deepEqual(wrong, []);
  });
}
