import { type Story, shipped } from "#server/demo/script.ts";
import { ID } from "./ids.ts";
import { presets, retention, store, walk } from "./source.ts";

const release = { parent_id: ID.release, labels: ["storage"] };

export const backlog: Story[] = [
  {
    id: ID.release,
    title: "Version 1.0: safe to trust with the only copy",
    type: "epic",
    priority: "P1",
    ageDays: 57,
    dueInDays: 25,
    description: "No crash, full disk or flipped bit may lose data without saying so.",
  },
  {
    ...release,
    id: ID.prune,
    title: "Delete chunks that no snapshot uses",
    type: "feature",
    priority: "P1",
    points: 8,
    ageDays: 29,
    sprint: "rc1",
    dependsOn: [ID.retention, ID.verify],
  },
  {
    ...release,
    title: "Freeze and document the storage format",
    points: 3,
    ageDays: 25,
    labels: ["docs"],
    sprint: "rc2",
    dependsOn: [ID.prune, ID.atomic],
  },
  {
    title: "Back up to S3-compatible storage",
    type: "feature",
    priority: "P3",
    points: 13,
    labels: ["storage"],
    ageDays: 49,
    deferDays: 30,
  },
  {
    title: "Restore loses the executable bit on scripts",
    type: "bug",
    points: 2,
    labels: ["restore"],
    ageDays: 2,
    sprint: "rc1",
  },
  {
    title: "Add shell completion for snapshot names",
    type: "chore",
    priority: "P4",
    points: 2,
    labels: ["cli"],
    ageDays: 34,
  },

  ...shipped("claude-storage", release, [
    [57, 53, "feature", "Store chunks under their hash", "Equal chunks are stored once.", store],
    [
      56,
      50,
      "feature",
      "Snapshot a folder and its subfolders",
      "Entries are sorted, so equal folders give equal snapshots.",
      walk,
    ],
    [44, 36, "feature", "Restore a snapshot into a folder", "It refuses a folder that is not empty."],
    [30, 24, "feature", "Keep only the last N snapshots", "`--keep-last` marks the rest for pruning.", retention],
    [21, 19, "bug", "Empty files were missing after a restore", "A file without chunks is still an entry."],
    [
      14,
      6,
      "task",
      "Lock the store against a second backup",
      "The lock names its process, so a stale one can be told apart.",
    ],
  ]),
  ...shipped("codex-cli", { labels: ["cli"], habit: "logs-hash" }, [
    [43, 39, "feature", "Skip build output with named presets", "Python is the first preset.", presets],
    [26, 23, "feature", "List snapshots with their size and age", "There is `--json` for scripts."],
    [16, 13, "bug", "Ctrl-C printed a stack trace", "It exits with 130 and one line."],
    [7, 5, "chore", "Publish wheels from CI", "A tag builds and uploads them."],
  ]),
];
