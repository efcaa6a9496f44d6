import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { test } from "#test/support/vitest.ts";
import { playScenario, RECORDED } from "./recording.ts";

const recorded = async (name: string): Promise<unknown> =>
  JSON.parse(await readFile(new URL(`recorded/${name}.json`, import.meta.url), "utf8"));

/** The path of every field that holds something, such as `.data.logs[].message: string`. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (value && typeof value === "object")
    return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
  return value ? [`${path}: ${typeof value}`] : [];
}

test.for(Object.entries(RECORDED))("the schemas accept td's recorded %s", async ([name, schema]) => {
  expect(schema.safeParse(await recorded(name)).error).toBeUndefined();
});

test("the tracker fills every field that we read and td filled when it was recorded", async ({ project }) => {
  const replies: Record<string, unknown> = await playScenario(project);
  for (const [name, schema] of Object.entries(RECORDED)) {
    const live = new Set(fieldsOf(schema.parse(replies[name])));
    const missing = fieldsOf(schema.parse(await recorded(name))).filter((field) => !live.has(field));
    expect.soft([...new Set(missing)], name).toEqual([]);
  }
});
