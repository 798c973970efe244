export { type DemoNotion, startDemoNotion, startWorkspace, type Workspace } from "./demo.ts";
export { failure, type Received } from "./fake/server.ts";
export type { Entry, Json } from "./fake/store.ts";
export { block, choices, contentOf, mention, text } from "./seed.ts";
