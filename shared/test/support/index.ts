export { bundleOf, connect, isolatedEnv, type Session, spawnServer, unfence } from "./client.ts";
export { HTTP_TOKEN, type HttpServer, spawnHttpServer } from "./http.ts";
export { installPackage, ROOT } from "./packages.ts";
