import { add, type Sample, withHabits } from "#server/demo/script.ts";
import { backlog } from "./backlog.ts";
import { files, memory } from "./context.ts";
import { ID } from "./ids.ts";
import { reviews } from "./reviews.ts";
import { routines, work } from "./work.ts";

export const trail: Sample = {
  name: "trail-app",
  agents: ["claude-maps", "codex-ui"],
  files,
  memory,
  stories: [...backlog, ...reviews, ...work],
  routines: withHabits(["never-commits", "commits-late", "commits-late"], routines),
  commands: [
    ["approve", ID.labels, "--record-only", "--reason", "Tried it with a screen reader: every control has a name."],
    ["board", "create", "Version 2.0", "--query", "sprint = v2-beta OR sprint = v2"],
    ["board", "move", "Version 2.0", ID.download, "1"],
    ["board", "move", "Version 2.0", ID.eviction, "2"],
  ],
  rework: (id, reason) => add(`src/review/${id}.test.ts`, `it.todo(${JSON.stringify(`${id}: ${reason}`)});\n`),
};
