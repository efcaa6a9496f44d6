import { execFileSync } from "node:child_process";
import { findChromium } from "./chromium.ts";
import { findOnPath } from "./path.ts";

const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });

if (!findChromium()) {
  if (process.getuid?.() === 0 && findOnPath("apt-get").length > 0) {
    run("apt-get", "update");
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium");
  } else {
    run("npx", "playwright", "install", "chromium");
  }
}
