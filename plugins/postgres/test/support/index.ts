export { Cluster, findBinaries } from "./cluster.ts";
export { startRelay } from "./relay.ts";
export { startPostgres, type TestServer } from "./server.ts";
