import { type Exchange, FakeGitHub } from "./fake.ts";
import { REPO, type World } from "./world.ts";

const AUTH = `import { find } from "./users.ts";

export function login(name: string, given: string) {
  const user = find(name);
  if (user.password == given) {
    return user;
  }
  return null;
}
`;

const LOG = [
  "09:59:58.1000000Z ##[group]Run npm ci",
  "09:59:59.2000000Z added 120 packages",
  "10:00:01.0000000Z ##[group]Run npm test",
  "10:00:02.3000000Z \x1b[31mFAIL\x1b[0m test/auth.test.ts",
  "10:00:02.4000000Z ReferenceError: verify is not defined",
  "10:00:03.5000000Z ##[error]Process completed with exit code 1.",
];

/** A small open pull request (#1) whose tests fail, and an issue (#2). */
export function seedDemo(world: World) {
  const changed = AUTH.replace(
    "  if (user.password == given) {",
    "  if (!user) return null;\n  if (verify(user.hash, given)) {",
  );
  const proposal = world.propose(
    { "README.md": "# Shop\n", "src/auth.ts": AUTH },
    { "src/auth.ts": changed },
    { title: "Compare password hashes", body: "Stops comparing plain passwords." },
  );
  world.addIssue({ title: "Login fails for unknown users", body: "It throws a TypeError." });

  const steps = [
    {
      name: "Install",
      conclusion: "success",
      started_at: "2026-01-15T09:59:58Z",
      completed_at: "2026-01-15T10:00:00Z",
    },
    {
      name: "Run npm test",
      conclusion: "failure",
      started_at: "2026-01-15T10:00:01Z",
      completed_at: "2026-01-15T10:00:03Z",
    },
  ];
  const log = () => LOG.map((line) => `2026-01-15T${line}\r\n`);
  const jobs = [
    { id: 71, name: "lint", conclusion: "success" },
    { id: 72, name: "test", conclusion: "failure", steps, log },
  ];
  world.runs.push({ id: 7, sha: world.headOf(proposal.pull), attempt: 1, jobs });
  return proposal;
}

export interface DemoGitHub {
  /** Points both lanes at the fake. */
  env: Record<string, string>;
  repo: string;
  /** As owner/repo#N. Line 6 of src/auth.ts is an added line. */
  pullRequest: string;
  writes(): Exchange[];
  close(): Promise<void>;
}

export async function startDemoGitHub(): Promise<DemoGitHub> {
  const fake = await FakeGitHub.start();
  const { name } = seedDemo(fake.world);
  return {
    env: fake.env,
    repo: REPO,
    pullRequest: name,
    writes: () => fake.writes(),
    close: () => fake.close(),
  };
}
