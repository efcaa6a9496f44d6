import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/install/*.check.ts"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000 } },
    maxConcurrency: 2,
    reporters: "verbose",
  },
});
