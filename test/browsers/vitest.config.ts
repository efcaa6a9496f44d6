import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/browsers/*.check.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});
