import { existsSync } from "node:fs";
import type { LaunchOptions } from "@playwright/test";
import { chromium } from "@playwright/test";
import { findOnPath } from "./path.ts";

export function findChromium(): string | undefined {
  const candidates = [...findOnPath("chromium"), ...findOnPath("chromium-browser"), chromium.executablePath()];
  return candidates.find((path) => existsSync(path));
}

export function chromiumOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] };
}
