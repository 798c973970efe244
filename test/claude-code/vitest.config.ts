import { defineConfig } from "vitest/config";

/** The files that isolated.test.ts runs inside a network namespace. */
export default defineConfig({
  root: import.meta.dirname,
  test: { include: ["*.isolated.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
