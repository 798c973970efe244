export { type DemoGitHub, seedDemo, startDemoGitHub } from "./demo.ts";
export { type Exchange, FakeGitHub, type Fault, TOKENS } from "./fake.ts";
export type { Files } from "./git.ts";
export { ME, REPO, SITE } from "./world.ts";
