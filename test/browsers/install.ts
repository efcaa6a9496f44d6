import { canUseApt, installWithApt } from "#test/support/apt.ts";
import { findOnPath } from "#test/support/path.ts";

/** Debian's package for each program. */
const PACKAGES = { "firefox-esr": "firefox-esr", WebKitWebDriver: "webkit2gtk-driver", Xvfb: "xvfb" };

const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (findOnPath(program).length > 0 ? [] : name));

if (missing.length > 0) {
  if (canUseApt()) installWithApt(missing);
  else {
    console.error(`These tests need more programs. On Debian: sudo apt-get install ${missing.join(" ")}`);
    process.exitCode = 1;
  }
}
