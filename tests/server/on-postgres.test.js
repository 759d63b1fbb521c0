// The operators' tests again, on PostgreSQL. The SQLite fixtures get there by --import.
import { PooledServer, sharedPostgres } from "./pool.js";
import { Server } from "./support.js";

const postgres = await sharedPostgres();
Server.create = () => new PooledServer(postgres);
await import("./operators.test.js");
await import("./pressure.test.js");
await import("./proxy.test.js");
