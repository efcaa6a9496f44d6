import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { vi } from "vitest";
import type { Sandbox } from "#test/support/sandbox.ts";
import { type Driver, WINDOW } from "./driver.ts";

const KEYS = { Enter: Key.RETURN, Escape: Key.ESCAPE };

async function start(sandbox: Sandbox, program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(program, args, { env: { ...sandbox.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  sandbox.onDispose(() => child.kill() && exited);
  return child;
}

/** WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is ready. */
async function startDisplay(sandbox: Sandbox): Promise<string> {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`;
  const xvfb = await start(sandbox, "Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen]);
  const [number] = await once(xvfb.stdout, "data");
  return `:${String(number).trim()}`;
}

/** Safari's engine, in a small browser that makes no requests of its own. */
export async function startWebKit(sandbox: Sandbox): Promise<Driver> {
  const port = await findFreePort("127.0.0.1");
  const server = `http://127.0.0.1:${port}`;
  const env = { DISPLAY: await startDisplay(sandbox), WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  await start(sandbox, "WebKitWebDriver", [`--port=${port}`], env);
  await vi.waitFor(() => fetch(`${server}/status`), { timeout: 30_000 });
  const browser = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  sandbox.onDispose(() => browser.quit());
  await browser.manage().window().setRect(WINDOW);
  const send = (keys: string) => browser.actions().sendKeys(keys).perform();
  return {
    goTo: (url) => browser.get(url),
    evaluate: (script) => browser.executeScript(`return ${script}`),
    type: (text) => send(text.replaceAll("\n", KEYS.Enter)),
    press: (key) => send(KEYS[key]),
    pressWithControl: (letter) => browser.actions().keyDown(Key.CONTROL).sendKeys(letter).keyUp(Key.CONTROL).perform(),
    stroke(from, ...through) {
      const actions = browser
        .actions()
        .move({ ...from, duration: 0 })
        .press();
      for (const point of through) actions.move(point);
      return actions.release().perform();
    },
    async screenshot() {
      // The driver waits for the next paint, which a page at rest does not make.
      await browser.executeScript("document.body.animate({ opacity: [0.998, 0.999] }, 2000)");
      return Buffer.from(await browser.takeScreenshot(), "base64");
    },
  };
}
