import { expect, onTestFinished, test, vi } from "vitest";
import { dayOptions } from "#web/issue/editing/days.ts";

test.each([
  ["tomorrow", "2029-01-11"],
  ["Fri", "2029-01-12"],
  ["+3d", "2029-01-13"],
  ["in 3 days", "2029-01-13"],
  ["2 weeks", "2029-01-24"],
  ["March 5th", "2029-03-05"],
  ["5 Mar. 2031", "2031-03-05"],
  ["2030/3/5", "2030-03-05"],
  ["2030-02-30", undefined],
  ["2029-03", undefined],
  ["3/5/2030", undefined],
  ["5.3.", undefined],
  ["3m", undefined],
])("Enter after typing %s picks %s", (typed, day) => {
  vi.setSystemTime(new Date(2029, 0, 10, 12));
  onTestFinished(() => void vi.useRealTimers());
  expect(dayOptions(typed)[0]?.value).toBe(day);
});
