import { defineProject } from "vitest/config";

export default defineProject({
  test: { name: "shared", silent: "passed-only", testTimeout: 60_000, hookTimeout: 120_000 },
});
