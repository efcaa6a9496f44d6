import { add, type Sample, withHabits } from "#server/demo/script.ts";
import { backlog } from "./backlog.ts";
import { files, memory } from "./context.ts";
import { ID } from "./ids.ts";
import { reviews } from "./reviews.ts";
import { routines, work } from "./work.ts";

export const backup: Sample = {
  name: "backup-cli",
  agents: ["claude-storage", "codex-cli"],
  files,
  memory,
  stories: [...backlog, ...reviews, ...work],
  routines: withHabits(["worktree", undefined, "logs-hash"], routines),
  commands: [
    ["board", "create", "Before 1.0", "--query", `epic = ${ID.release}`],
    ["board", "move", "Before 1.0", ID.atomic, "1"],
    ["board", "move", "Before 1.0", ID.verify, "2"],
  ],
  rework: (id, reason) =>
    add(
      `tests/review/test_${id.replace("-", "_")}.py`,
      `def test_review():\n    raise NotImplementedError(${JSON.stringify(reason)})\n\n\n`,
    ),
};
