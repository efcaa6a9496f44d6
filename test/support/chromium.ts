import { existsSync } from "node:fs";
import type { LaunchOptions } from "@playwright/test";
import { chromium } from "@playwright/test";
import { findOnPath } from "./path.ts";

/** Chromium without its windows, in which the suite takes a third less time. */
export const HEADLESS_SHELL = "chromium-headless-shell";

export function findChromium(...preferred: string[]): string | undefined {
  const candidates = [...[...preferred, "chromium", "chromium-browser"].flatMap(findOnPath), chromium.executablePath()];
  return candidates.find((path) => existsSync(path));
}

export function chromiumOptions(...preferred: string[]): LaunchOptions {
  return { executablePath: findChromium(...preferred), args: ["--disable-gpu", "--disable-quic"] };
}
