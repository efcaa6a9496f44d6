import { parseDocument } from "yaml";
import { z } from "zod";

const text = z.string().catch("");
const fieldsSchema = z.object({
  name: text,
  description: text,
  when_to_use: text,
  "disable-model-invocation": text,
  paths: z.union([z.array(z.string()), z.string().transform((globs) => globs.split(/,\s*(?![^{]*})/))]).catch([]),
  type: text,
  modified: text,
  metadata: z.object({ type: text, modified: text }).catch({ type: "", modified: "" }),
});
export type Fields = z.infer<typeof fieldsSchema>;

const FRONT_MATTER = /^\s*---[ \t]*\n(?=[\w#"' -]|\n[\w-]+:)((?:.*\n)*?)---[ \t]*(?:\n|$)/;
const PLAIN_VALUE = /^([\w-]+:[ \t]+|[ \t]*-[ \t]+)([^\s"'[|>].*)$/gm;

function parseYaml(source: string): unknown {
  const document = parseDocument(source, { schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
  try {
    return document.errors.length > 0 ? undefined : document.toJS();
  } catch {
    // An unquoted glob reads as an alias to nothing.
    return undefined;
  }
}

/** People leave globs and colons unquoted, which is not YAML but which Claude Code accepts. */
const quoteValues = (source: string) =>
  source.replace(PLAIN_VALUE, (_, key: string, value: string) => key + JSON.stringify(value.trim()));

export function splitFrontMatter(source: string): { fields: Fields; body: string; bodyLine: number } {
  const [block = "", yaml = ""] = FRONT_MATTER.exec(source.slice(0, 20_000)) ?? [];
  const parsed = fieldsSchema.safeParse(yaml ? (parseYaml(yaml) ?? parseYaml(quoteValues(yaml))) : {});
  return {
    fields: parsed.data ?? fieldsSchema.parse({}),
    body: source.slice(block.length),
    bodyLine: block.split("\n").length,
  };
}
