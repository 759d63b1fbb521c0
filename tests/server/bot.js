// A player who keeps playing through any server that answers, as the page does, and notes all that it is told.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** As the page, it takes a long silence for a dead line. Giving up too soon only makes it reconnect. */
const PATIENCE_MS = 2500;
/** It keeps within the limit on messages. */
const PAUSE_MS = 100;
const PLIES_BEFORE_RESIGNING = 8;

class Silence extends Error {}

async function patiently(work) {
  const timer = new AbortController();
  const givingUp = sleep(PATIENCE_MS, null, timer).then(() => Promise.reject(new Silence()));
  return Promise.race([work, givingUp]).finally(() => timer.abort());
}

export class Bot {
  /** By number: its side, and each event that it has been told of. */
  games = new Map();
  /** The lines that it has said and seen. */
  said = [];
  /** "playing", then "watching", in which it only pings, and then "done". */
  mood = "playing";
  faults = [];

  constructor(account, servers, random) {
    Object.assign(this, { account, servers, random });
  }

  async run() {
    while (this.mood !== "done") {
      await this.visit(this.pick(this.servers)).catch((error) => {
        if (!(error instanceof Silence || error.closed || /ECONN|EPIPE|hang up|503/.test(error.message))) throw error;
      });
      await sleep(PAUSE_MS);
    }
  }

  pick(options) {
    return options[Math.floor(this.random() * options.length)];
  }

  /** A socket that it gives up stays open, so a frozen server still finds its last words. */
  async visit(server) {
    const client = await patiently(server.connect());
    const expected = new Map();
    client.socket.on("message", (text) => {
      try {
        this.hear(JSON.parse(text), expected);
      } catch (fault) {
        this.faults.push(fault);
      }
    });
    await patiently(client.send({ resume: { token: this.account.token } }).settled());
    let isSeeking = false;
    while (this.mood !== "done") {
      for (const [kind, body] of client.inbox.splice(0)) if (kind === "lobby") isSeeking = body.seeking;
      const request = this.mood === "playing" && this.decide(isSeeking);
      if (request) client.send(request);
      await patiently(client.settled());
      const wasRefused = client.inbox.some(([kind]) => kind === "refused");
      if (request?.chat && !wasRefused) assert.ok(this.hasSeen(request.chat.text), "a pong confirms a line");
      await sleep(PAUSE_MS);
    }
  }

  /** `expected` has the number of each game's next event on this connection. */
  hear(reply, expected) {
    const { game: heading, event: news, account, goodbye } = reply;
    assert.notEqual(reply, "signed_out");
    if (goodbye && !goodbye.retry) assert.match(goodbye.why, /another window/);
    if (account) this.statistics = account.statistics;
    if (heading) {
      expected.set(heading.game, heading.after + 1);
      if (!this.games.has(heading.game)) this.games.set(heading.game, { side: heading.side, events: [] });
    }
    // A late line in an earlier game may come without that game having been sent on this connection.
    if (news && expected.has(news.game)) {
      assert.equal(news.number, expected.get(news.game), "events come once each, and in order");
      expected.set(news.game, news.number + 1);
      const { events } = this.games.get(news.game);
      events[news.number - 1] ??= news.event;
      assert.deepEqual(news.event, events[news.number - 1], "an event never changes");
    }
  }

  get latest() {
    return Math.max(0, ...this.games.keys());
  }

  hasSeen(text) {
    return [...this.games.values()].some(({ events }) => events.some(({ chat }) => chat?.text === text));
  }

  decide(isSeeking) {
    const game = this.latest;
    if (this.line && !this.hasSeen(this.line.text)) return { chat: this.line };
    if (this.line) this.said.push(this.line.text);
    this.line = null;

    const { side, events = [] } = this.games.get(game) ?? {};
    const updates = events.flatMap(({ update }) => update ?? []);
    if (game === 0 || updates.at(-1)?.ending) return !isSeeking && "seek";
    if (this.random() < 0.2) {
      this.line = { game, text: `${this.account.username} says ${this.said.length}` };
      return { chat: this.line };
    }
    const number = updates.flatMap(({ plies }) => plies).length;
    if (updates.length === 0 || side !== ["white", "black"][number % 2]) return null;
    if (number >= PLIES_BEFORE_RESIGNING) return { play: { game, act: "resign" } };
    return { play: { game, act: { move: { number, move: this.pick(updates.at(-1).legal) } } } };
  }
}
