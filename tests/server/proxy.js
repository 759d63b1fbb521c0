// Runs Caddy in front of servers on loopback, with the configurations that docs/server.md gives.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";

import { freePort } from "./support.js";

export const NO_CADDY = spawnSync("caddy", ["version"]).status !== 0 && "Caddy is not installed";

const MANUAL = readFileSync("docs/server.md", "utf8");
const [, DOCUMENTED_FLAGS, CADDYFILE_FOR_ONE] = MANUAL.match(/## TLS.*?```sh\nscripts\/server (.*?)\n```.*?```\n(.*?)```/s);
const [, CADDYFILE_FOR_THREE] = MANUAL.match(/### The load balancer.*?```\n(.*?)```/s);
export const SERVER_FLAGS = DOCUMENTED_FLAGS.split(" ");

/** These keep a test's Caddy on loopback, with a certificate of its own that the machine is not told to trust. */
const testOptions = (folder) => `{
  admin off
  default_bind 127.0.0.1
  auto_https disable_redirects
  local_certs
  skip_install_trust
  storage file_system ${folder}
}
`;

/** Only the addresses differ from the docs. Returns the address, and the authority to trust. */
export async function runProxy(t, ...servers) {
  const folder = mkdtempSync(join(tmpdir(), "guess-four-caddy-"));
  const port = await freePort();
  const ports = servers.map((server) => server.port);
  const site = (servers.length === 1 ? CADDYFILE_FOR_ONE : CADDYFILE_FOR_THREE)
    .replace("games.example.org", `localhost:${port}`)
    .replace(/\S+:8044\b/g, () => `127.0.0.1:${ports.shift()}`);
  writeFileSync(join(folder, "Caddyfile"), testOptions(folder) + site);
  const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  const caddy = spawn("caddy", ["run"], { cwd: folder, env });
  const exited = once(caddy, "exit");
  let log = "";
  caddy.stderr.on("data", (text) => (log += text));
  t.after(async () => {
    caddy.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  });

  while (caddy.exitCode === null) {
    try {
      const ca = readFileSync(join(folder, "pki/authorities/local/root.crt"));
      const socket = connect({ host: "127.0.0.1", servername: "localhost", port, ca });
      await once(socket, "secureConnect");
      socket.destroy();
      return { origin: `https://localhost:${port}`, ca };
    } catch {
      // It has no certificate yet.
      await sleep(100);
    }
  }
  throw new Error(log);
}
