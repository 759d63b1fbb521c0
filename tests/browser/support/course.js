// A stand-in for Moodle on loopback: sign-ins, SCORM activities, attempts and a gradebook.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

import { play } from "./course-player.js";

const SCORE = "cmi.core.score.raw";
const STATUS = "cmi.core.lesson_status";
const itemOf = ({ manifest }) => /<item identifier="([^"]+)"/.exec(manifest)[1];

class Activity {
  revision = 1;
  /** For each student, a list of attempts. An attempt is its values by name. */
  attempts = {};
  grades = {};

  constructor(url, scormPackage) {
    Object.assign(this, { url, scormPackage });
  }

  /** What the gradebook shows, to its five decimals. */
  grade(student = "alice") {
    return this.grades[student] ?? null;
  }

  /** A value of the latest attempt, as the server has it. */
  stored(name, student = "alice") {
    return this.attempts[student]?.at(-1)[name] ?? null;
  }

  regrade(student) {
    const scores = this.attempts[student].map((attempt) => Number(attempt[SCORE] ?? 0));
    this.grades[student] = Number(Math.max(...scores).toFixed(5));
  }

  deleteAttempts(student = "alice") {
    delete this.attempts[student];
    delete this.grades[student];
  }

  /** What was stored for an item is deleted once the manifest no longer names it. */
  replace(scormPackage) {
    const isOther = itemOf(scormPackage) !== itemOf(this.scormPackage);
    this.scormPackage = scormPackage;
    this.revision += 1;
    for (const student of Object.keys(this.attempts)) {
      if (isOther) this.attempts[student] = this.attempts[student].map(() => ({}));
      this.regrade(student);
    }
  }

  /** Signs in and enters. `as` may be "preview" or "new attempt". */
  async open(context, { student = "alice", as = "" } = {}) {
    const page = await context.newPage();
    await page.goto(`${this.url}/player?${new URLSearchParams({ student, as })}`);
    const exit = async () => {
      await page.getByRole("link", { name: "Exit activity" }).click();
      await page.waitForURL("**/course");
    };
    return { page, task: page.frameLocator("iframe"), exit };
  }

  /** Begins or resumes an attempt, and returns what the package may read. */
  enter(student, as) {
    const attempts = (this.attempts[student] ??= [{}]);
    if (as === "new attempt" && attempts.at(-1)[STATUS] === "completed") attempts.push({});
    const attempt = attempts.at(-1);
    let mode = attempt[STATUS] === "completed" ? "review" : "normal";
    if (as === "preview") mode = "browse";
    return {
      ...attempt,
      "cmi.core.student_id": student,
      "cmi.core.student_name": `${student} Example`,
      "cmi.core.entry": attempt[STATUS] ? "resume" : "ab-initio",
      "cmi.core.lesson_mode": mode,
      "cmi.core.credit": mode === "normal" ? "credit" : "no-credit",
    };
  }
}

/**
 * `room` is the longest value that the player takes. Two options make it another system than Moodle: the server
 * cuts values at `cutsAt` in silence, and with `gradesAtFinish` it has no beacons and grades only at `LMSFinish`.
 */
export async function serveCourse(t, { room = 64_000, cutsAt = Infinity, gradesAtFinish = false } = {}) {
  const activities = [];
  const signIns = new Map();

  function player(activity, number, query) {
    const key = randomUUID();
    signIns.set(key, query.get("student"));
    // Moodle empties web storage at every sign-in.
    const signingIn = `document.cookie = "key=${key}; path=/"; localStorage.clear()`;
    const given = activity.enter(query.get("student"), query.get("as"));
    const settings = { given, room, address: `track?key=${key}`, hasBeacons: !gradesAtFinish };
    return `<!doctype html><script>${signingIn}; (${play})(${JSON.stringify(settings)})</script>
      <a href="/course">Exit activity</a><br>
      <iframe title="Task" width="714" height="680" src="/${number}/mod_scorm/content/${activity.revision}/index.html"></iframe>`;
  }

  // Like Moodle's, it stores whatever it is sent, in a preview or a review too.
  function track(activity, student, changes) {
    const attempt = (activity.attempts[student] ??= [{}]).at(-1);
    for (const [name, value] of Object.entries(changes)) attempt[name] = String(value).slice(0, cutsAt);
    const isGraded = gradesAtFinish ? "finished" in changes : SCORE in changes || changes[STATUS] === "completed";
    if (isGraded) activity.regrade(student);
    return "true";
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://course");
    const [, number, action] = pathname.split("/");
    const activity = activities[number];
    const answer = (body) => response.writeHead(200, { "content-type": "text/html" }).end(body);
    if (!activity) return answer("The course");
    if (action === "player") return answer(player(activity, number, searchParams));
    const student = signIns.get(searchParams.get("key") ?? request.headers.cookie?.replace("key=", ""));
    if (!student) return response.writeHead(303, { location: "/sign-in" }).end();
    return answer(action === "track" ? track(activity, student, await json(request)) : activity.scormPackage.html);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());

  return {
    add(scormPackage) {
      activities.push(new Activity(`http://127.0.0.1:${server.address().port}/${activities.length}`, scormPackage));
      return activities.at(-1);
    },
    endSignIns: () => signIns.clear(),
  };
}
