import type { Sample } from "#server/demo/script.ts";

/** These files are in good order. */

export const files = {
  "README.md": "# backup-cli\n\nDeduplicated snapshots of a folder.\n",
  "AGENTS.md": `# backup-cli

Track your work in td: \`td usage --new-session\` first, and \`td handoff\` before you stop.

- The standard library only.
- Nothing in the store is ever changed in place; see [the format](docs/format.md) and \`backup/store.py\`.
- Run \`pytest\` before each commit.
`,
  "CLAUDE.md": "@AGENTS.md\n",
  "docs/format.md":
    "# Storage format\n\nA chunk's name is the SHA-256 of its content. A snapshot lists each file with its chunks, in order.\n",
};

export const memory: Sample["memory"] = {
  "MEMORY.md": { ageDays: 9, text: "# Memory\n\n- The user would rather have a slow backup than a clever one.\n" },
};
