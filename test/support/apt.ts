import { execFileSync } from "node:child_process";
import { findOnPath } from "./path.ts";

export const canUseApt = () => process.getuid?.() === 0 && findOnPath("apt-get").length > 0;

export function installWithApt(packages: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const args of [["update"], ["install", "--yes", "--no-install-recommends", ...packages]]) {
    execFileSync("apt-get", args, { stdio: "inherit", env });
  }
}
