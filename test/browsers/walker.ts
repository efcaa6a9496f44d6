import { mkdir, writeFile } from "node:fs/promises";
import { vi } from "vitest";
import type { Driver, Point } from "./driver.ts";

const PICTURES = "test-results/browsers";

interface Box extends Point {
  width: number;
  height: number;
}

/** Runs in the page. A control that has only just appeared or moved says that it is disabled. */
function findBox(selector: string, text: string): Box | null {
  const found = [...document.querySelectorAll(selector)].find(
    (element) =>
      element.textContent.includes(text) && element.getClientRects().length > 0 && element.ariaDisabled !== "true",
  );
  return found?.getBoundingClientRect().toJSON() ?? null;
}

/** Runs in the page. */
function findSidewaysScrollers(): string[] {
  return [...document.querySelectorAll("main *")]
    .filter((element) => getComputedStyle(element).overflowX === "auto" && element.scrollWidth > element.clientWidth)
    .map((element) => element.className);
}

const middleOf = ({ x, y, width, height }: Box) => ({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });

/** Finds things on the page, and waits for them, in the same way in every browser. */
export class Walker {
  constructor(
    readonly driver: Driver,
    private readonly name: string,
  ) {}

  async open(link: string): Promise<void> {
    await this.driver.goTo(link);
    await this.driver.evaluate(`void (window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"]
      .forEach((type) => addEventListener(type, (event) => faults.push(type + " " + (event.message ?? event.reason)))))`);
    await this.find("nav[aria-label=Projects] [aria-label=live]");
  }

  /** What has been thrown or refused since the page was opened. */
  faults(): Promise<string[]> {
    return this.driver.evaluate("window.faults");
  }

  /** The classes of whatever scrolls sideways. */
  sidewaysScrollers(): Promise<string[]> {
    return this.driver.evaluate(`(${findSidewaysScrollers})()`);
  }

  /** Where the first match that holds `text` is now. */
  boxOf(selector: string, text = ""): Promise<Box | null> {
    return this.driver.evaluate(`(${findBox})(...${JSON.stringify([selector, text])})`);
  }

  /** Waits for a match. */
  async find(selector: string, text = ""): Promise<Box> {
    return vi
      .waitUntil(() => this.boxOf(selector, text), { timeout: 30_000 })
      .catch(async () => {
        await this.photograph("failure");
        throw new Error(`There is no ${selector} with “${text}”`);
      });
  }

  async click(selector: string, text = ""): Promise<void> {
    await this.driver.stroke(middleOf(await this.find(selector, text)));
  }

  async drag(selector: string, target: string): Promise<void> {
    const [from, to] = [middleOf(await this.find(selector)), middleOf(await this.find(target))];
    await this.driver.stroke(from, { ...from, x: from.x + 10 }, { ...to, x: to.x - 10 }, to);
  }

  goToPage(name: string): Promise<void> {
    return this.click(`a[href^="/${name}"]`);
  }

  async photograph(subject: string): Promise<void> {
    await mkdir(PICTURES, { recursive: true });
    await writeFile(`${PICTURES}/${this.name}-${subject}.png`, await this.driver.screenshot());
  }
}
