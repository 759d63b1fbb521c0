// The flags. `Arguments` in main.rs has a field for each.
import { parseArgs } from "node:util";

const ABOUT = `Checks programs, or marks a class's files.

Usage: check [OPTIONS] FILES...

Programs (.py, .js) are checked. Folders, zips and hand-in files (.json) are marked.
A teacher's own file (.md) gets the checks that the page Write runs.
In a kit, the assignment is the kit's, and without FILES its folder "work" is marked.`;

const EXIT_STATUS = `The exit status is 0 if every file passes everything, 1 if any fails or is undecided, and 2 if the
check could not be made.`;

/** @type {Record<string, {value?: string, multiple?: true, short?: string, help: string}>} */
const OPTIONS = {
  exercise: { value: "NAME", help: "The programs' exercise, such as commit, or the path of a teacher's file" },
  stage: { value: "LIST", multiple: true, help: "Only these stages, such as reliable,loss" },
  tasks: { value: "LINK", help: "Mark for this assignment: its link, or a list such as one-turn,commit/loss:3" },
  json: { help: "Print JSON" },
  csv: { help: "Mark the files, and print the marks as CSV" },
  moodle: { help: "Mark Moodle's zip, and print a worksheet for it to import. It needs --worksheet" },
  canvas: { help: "Mark Canvas's zip, and print a file for its gradebook to import" },
  gradescope: { help: "Mark the files as one student's, and print Gradescope's results.json" },
  maximum: { value: "N", help: "What the grades for Moodle or Canvas are out of, if not the worksheet's or 100" },
  worksheet: { value: "FILE", help: "Moodle's own grading worksheet, which gives the maximum and the groups" },
  help: { short: "h", help: "Print this" },
};

/** At most one of each of these can be given. */
const RIVALS = [["stage", "tasks"], ["json", "csv", "moodle", "canvas", "gradescope"]];

function usage() {
  const lines = Object.entries(OPTIONS).map(([name, { value, help }]) => `  ${`--${name} ${value ?? ""}`.padEnd(18)}${help}`);
  return [ABOUT, lines.join("\n"), EXIT_STATUS].join("\n\n");
}

/** @returns {object} */
export function readArguments() {
  /** @type {import("node:util").ParseArgsConfig["options"]} */
  const options = {};
  for (const [name, option] of Object.entries(OPTIONS)) options[name] = { ...option, type: option.value ? "string" : "boolean" };
  const { values, positionals, tokens } = parseArgs({ options, allowPositionals: true, tokens: true });
  if (values.help) {
    console.log(usage());
    process.exit();
  }
  for (const [name, { multiple }] of Object.entries(OPTIONS)) {
    const uses = tokens.filter((token) => token.kind === "option" && token.name === name);
    if (uses.length > 1 && !multiple) throw new Error(`--${name} can be given only once.`);
  }
  for (const names of RIVALS) {
    const [first, second] = names.filter((name) => name in values);
    if (second) throw new Error(`--${first} cannot be used with --${second}.`);
  }
  if ("maximum" in values && !values.moodle && !values.canvas) throw new Error("--maximum needs --moodle or --canvas.");
  if ("worksheet" in values && !values.moodle) throw new Error("--worksheet needs --moodle.");
  if (values.moodle && !("worksheet" in values)) {
    throw new Error("--moodle needs --worksheet. Without it, a group's number in the zip could be taken for a student's.");
  }
  const stage = [values.stage ?? []].flat().flatMap((list) => String(list).split(","));
  return { ...values, stage, files: positionals };
}
