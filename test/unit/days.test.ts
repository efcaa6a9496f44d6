import { expect, onTestFinished, test, vi } from "vitest";
import { dayOptions } from "#web/editing/days.ts";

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
  ["+3m", "2029-04-10"],
  ["in 1 month", "2029-02-10"],
  ["next-week", "2029-01-15"],
  ["next month", "2029-02-01"],
  ["next friday", "2029-01-12"],
  ["wed", "2029-01-17"],
  ["jan 10", "2029-01-10"],
  ["15-Jan-2030", "2030-01-15"],
  ["3-5-2030", undefined],
])("Enter after typing %s picks %s", (typed, day) => {
  vi.setSystemTime(new Date(2029, 0, 10, 12));
  onTestFinished(() => void vi.useRealTimers());
  expect(dayOptions(typed)[0]?.value).toBe(day);
});

test.each([
  ["in 1 month", "2029-02-28"],
  ["+3m", "2029-04-30"],
  ["+37m", "2032-02-29"],
  ["next month", "2029-02-01"],
])("on 31 January, %s is %s", (typed, day) => {
  vi.setSystemTime(new Date(2029, 0, 31, 12));
  onTestFinished(() => void vi.useRealTimers());
  expect(dayOptions(typed)[0]?.value).toBe(day);
});
