import { execFileSync } from "node:child_process";
import { canUseApt, installWithApt } from "./apt.ts";
import { findChromium, HEADLESS_SHELL } from "./chromium.ts";

if (!findChromium()) {
  if (canUseApt()) installWithApt(["chromium", HEADLESS_SHELL]);
  else execFileSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" });
}
