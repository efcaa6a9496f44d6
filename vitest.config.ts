import { defineConfig } from "vitest/config";

const onTd = process.env.TRACKER === "td";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // test/td needs the real td; test/lite is about td-lite alone, and test/unit needs no tracker.
    exclude: onTd ? ["test/lite/**", "test/unit/**"] : ["test/td/**"],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    maxWorkers: 3,
  },
});
