import { join } from "node:path";
import { launch } from "puppeteer-core";
import { findOnPath } from "#test/support/path.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { type Driver, WINDOW } from "./driver.ts";

/** The dashboard has an address and no name, so with no name resolved nothing else can be reached. */
const NO_BACKGROUND_NETWORKING = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

/** Playwright needs a Firefox of its own making; Puppeteer speaks WebDriver BiDi to any. */
export async function startFirefox(sandbox: Sandbox): Promise<Driver> {
  const browser = await launch({
    browser: "firefox",
    executablePath: findOnPath("firefox-esr")[0],
    env: sandbox.env,
    userDataDir: join(sandbox.path, "profile"),
    defaultViewport: WINDOW,
    extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
  });
  sandbox.onDispose(() => browser.close());
  const page = await browser.newPage();
  const { keyboard, mouse } = page;
  return {
    goTo: (url) => page.goto(url),
    evaluate: <Result>(script: string) => page.evaluate(script) as Promise<Result>,
    type: (text) => keyboard.type(text),
    press: (key) => keyboard.press(key),
    async pressWithControl(letter) {
      await keyboard.down("Control");
      await keyboard.type(letter);
      await keyboard.up("Control");
    },
    async stroke(from, ...through) {
      await mouse.move(from.x, from.y);
      await mouse.down();
      for (const { x, y } of through) await mouse.move(x, y);
      await mouse.up();
    },
    screenshot: () => page.screenshot(),
  };
}
