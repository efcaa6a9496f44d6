import { add, type Sample, withHabits } from "#server/demo/script.ts";
import { backlog } from "./backlog.ts";
import { files, memory } from "./context.ts";
import { ID } from "./ids.ts";
import { reviews } from "./reviews.ts";
import { routines, work } from "./work.ts";

export const ledger: Sample = {
  name: "ledger-api",
  agents: ["claude-billing", "codex-webhooks"],
  files,
  memory,
  stories: [...backlog, ...reviews, ...work],
  routines: withHabits([undefined, "logs-hash", undefined, "tidy"], routines),
  commands: [
    ["board", "create", "This sprint", "--query", "sprint = sprint-14"],
    ["board", "move", "This sprint", ID.rounding, "1"],
    ["board", "move", "This sprint", ID.retries, "2"],
    ["board", "move", "This sprint", ID.deadLetters, "3"],
    ["board", "create", "Bugs", "--query", "type = bug"],
    ["comment", ID.signatures, "The second round compares in constant time. The five-minute window is still a guess."],
  ],
  rework: (id, reason) => add(`test/review/${id}.test.ts`, `test.todo(${JSON.stringify(`${id}: ${reason}`)});\n`),
};
