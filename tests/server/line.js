// A line to a server on loopback that can go dead without closing, as a lost Wi-Fi signal does.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Each connection goes to the port that `server` has at that moment. */
export async function unreliableLine(t, server) {
  const pairs = [];
  const line = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    far.on("error", () => near.destroy());
    near.pipe(far).pipe(near);
    pairs.push({ near, far });
  }).listen(0, "127.0.0.1");
  await once(line, "listening");
  t.after(() => {
    line.close();
    for (const { near, far } of pairs) {
      near.destroy();
      far.destroy();
    }
  });
  return {
    url: `http://127.0.0.1:${line.address().port}/`,
    /** The connections that are open now lose every packet from here on. Later ones work. */
    dropPackets() {
      for (const { near, far } of pairs) {
        near.unpipe(far).resume();
        far.unpipe(near).resume();
      }
    },
  };
}
