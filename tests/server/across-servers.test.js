// The players' tests again, with neighbouring connections on different servers of a pool.
import { TwinServers, sharedPostgres } from "./pool.js";
import { Server } from "./support.js";

const postgres = await sharedPostgres();
Server.create = () => new TwinServers(postgres);
await import("./players.test.js");
await import("./lobby.test.js");
