import { execFileSync } from "node:child_process";
import { canUseApt, installWithApt } from "./apt.ts";
import { findChromium } from "./chromium.ts";

if (!findChromium()) {
  if (canUseApt()) installWithApt(["chromium"]);
  else execFileSync("npx", ["playwright", "install", "chromium"], { stdio: "inherit" });
}
