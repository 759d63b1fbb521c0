// The course's files, and scripts/check.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const read = (path) => readFileSync(path, "utf8");

/** Guess Four's programs are in tests/programs. */
export const EXERCISES = readdirSync("course")
  .filter((file) => file.endsWith(".md") && !["guess-four.md", "README.md"].includes(file))
  .filter((file) => !/^kind: lesson/m.test(read(`course/${file}`)))
  .map((file) => file.slice(0, -".md".length));

export const SOLUTIONS = ["model.py", "model.js", "other.py", "other.js"];

/** By extension. */
export function startersOf(exercise) {
  const text = read(`course/${exercise}.md`);
  const block = (language) => new RegExp(`^\`\`\`${language} starter\\n(.*?)^\`\`\`$`, "ms").exec(text)?.[1];
  return { py: block("python"), js: block("js") };
}

export function stagesOf(exercise) {
  const section = read(`course/${exercise}.md`).split(/^## /m).find((part) => part.startsWith("Stages"));
  return [...section.matchAll(/^- `(.+?)`/gm)].map(([, name]) => name);
}

export function run(...options) {
  return spawnSync("scripts/check", options, { encoding: "utf8", maxBuffer: 500_000_000 });
}

/** Each file's stages. The files share one run, since an interpreter takes a second to start. */
export function check(exercise, files, stages = []) {
  const { stdout, stderr } = run("--json", "--exercise", exercise, ...stages.flatMap((stage) => ["--stage", stage]), ...files);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).map(({ stages }) => stages);
}

/** Gives `use` the paths of files with these names and texts, which last only as long as it does. */
export function withFiles(texts, use) {
  const folder = mkdtempSync(join(tmpdir(), "guess-four-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
    return use(Object.keys(texts).map((name) => join(folder, name)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
