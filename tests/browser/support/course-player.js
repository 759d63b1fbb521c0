// The player of the stand-in for Moodle. It is sent to the browser as text, so it uses nothing from outside.

/** Offers `window.API`, with the habits that `docs/homework.md` lists for Moodle's. */
export function play({ given, room, address, hasBeacons }) {
  const posted = { ...given };
  let values;
  let isLeaving = false;
  addEventListener("pagehide", () => (isLeaving = true));

  function post() {
    // What has been posted once is never posted again, whether or not it arrived.
    const changes = Object.entries(values).filter(([name, value]) => posted[name] !== value);
    Object.assign(posted, values);
    const body = JSON.stringify(Object.fromEntries(changes));
    if (!isLeaving) {
      try {
        const request = new XMLHttpRequest();
        request.open("POST", address, false);
        request.send(body);
        return String(request.responseText === "true");
      } catch {
        // The line is down. A beacon is still taken, and that counts as success.
      }
    }
    return String(hasBeacons && navigator.sendBeacon(address, body));
  }

  window.API = {
    LMSInitialize() {
      values = { "cmi.core.lesson_status": "not attempted", ...posted };
      return "true";
    },
    LMSGetValue: (name) => values?.[name] ?? "",
    LMSSetValue(name, value) {
      if (!values || value.length > room) return "false";
      values[name] = name.startsWith("cmi.core.score.") ? Number(value) : value;
      return "true";
    },
    LMSCommit: () => (values ? post() : "false"),
    LMSFinish() {
      if (!values) return "false";
      if (values["cmi.core.lesson_status"] === "not attempted") values["cmi.core.lesson_status"] = "completed";
      values.finished = Date.now();
      const answer = post();
      values = undefined;
      return answer;
    },
  };
}
