export { bundleOf, connect, isolatedEnv, type Session, spawnServer, unfence } from "./client.ts";
export { installPackage, ROOT } from "./packages.ts";
