import {
  add,
  change,
  checklist,
  commit,
  decision,
  handoff,
  log,
  result,
  type Story,
  tried,
} from "#server/demo/script.ts";
import { ID } from "./ids.ts";

const atomic: Story = {
  id: ID.atomic,
  title: "A crash mid-write leaves a corrupt chunk for ever",
  type: "bug",
  priority: "P0",
  points: 3,
  labels: ["storage", "data-loss"],
  parent_id: ID.release,
  sprint: "rc1",
  ageDays: 1,
  habit: "worktree",
  description: `\`put()\` writes straight to the chunk's final name. After a power cut the half-written file exists, so **every later backup skips it**.

> error: chunk 9f2c… is 4096 bytes, expected 1048576`,
  acceptance: checklist(
    "A chunk is either complete or absent",
    "It is on disk before `put()` returns",
    "A failed write leaves no temporary file",
  ),
  past: {
    agent: "claude-storage",
    status: "in_review",
    minutesAgo: 55,
    steps: [
      log("Reproduced with `kill -9` in the middle of a large backup."),
      tried("Writing to the system's temporary folder, then moving the file."),
      result("Across file systems a move is a copy, so it is not atomic."),
      decision("Write beside the target, `fsync`, then `os.replace`."),
      commit(
        "Write chunks atomically",
        change(
          "backup/store.py",
          "from pathlib import Path",
          "from pathlib import Path\n\nfrom .atomic import write_atomically",
        ),
        change("backup/store.py", "target.write_bytes(chunk)", "write_atomically(target, chunk)"),
        add(
          "backup/atomic.py",
          `import os
from pathlib import Path


def write_atomically(target: Path, content: bytes) -> None:
    partial = target.with_suffix(f".{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)
`,
        ),
      ),
      handoff({
        done: [
          "Chunks are written to `*.partial`, synced, then renamed",
          "Killed 200 backups at random moments: no short chunk",
        ],
        remaining: [`Find chunks that are **already** damaged: ${ID.verify}`, "Sync the folder too, after the rename"],
        decisions: ["The temporary file sits beside its target, since a rename is atomic only within one file system"],
        uncertain: ["`fsync` makes a first backup about a fifth slower. Offer `--no-sync`?"],
      }),
    ],
  },
};

const retention: Story = {
  id: ID.retention,
  title: "Keep daily, weekly and monthly snapshots",
  type: "feature",
  points: 5,
  labels: ["cli"],
  parent_id: ID.release,
  sprint: "rc1",
  ageDays: 23,
  habit: "never-commits",
  description:
    "With hourly backups, `--keep-last 24` reaches back one day. Thin out old snapshots instead of dropping them all.",
  acceptance: checklist(
    "The newest snapshot of each period is kept",
    "The latest snapshot is kept whatever the options",
  ),
  past: {
    agent: "claude-retention",
    status: "in_review",
    minutesAgo: 2900,
    steps: [
      decision("Weeks are ISO weeks, so that one never splits at New Year."),
      commit(
        "Keep one snapshot for each period",
        change(
          "backup/retention.py",
          "import datetime\n",
          'import datetime\n\nPERIODS = {"daily": "%F", "weekly": "%G-%V", "monthly": "%Y-%m"}\n',
        ),
        change("backup/retention.py", "last: int)", "last: int = 1, **counts: int)"),
        change(
          "backup/retention.py",
          "    return set(sorted(snapshots, reverse=True)[:last])",
          `    newest_first = sorted(snapshots, reverse=True)
    kept = set(newest_first[: max(last, 1)])
    for period, count in counts.items():
        newest: dict[str, datetime] = {}
        for snapshot in newest_first:
            newest.setdefault(snapshot.strftime(PERIODS[period]), snapshot)
        kept.update(list(newest.values())[:count])
    return kept`,
        ),
      ),
    ],
  },
};

/** Its commit takes in the issue above too. */
const sizes: Story = {
  title: "Print sizes in KiB, MiB and GiB",
  priority: "P3",
  points: 1,
  labels: ["cli"],
  ageDays: 9,
  description: "`backup list` prints `48318382080`, and nobody can read that.",
  habit: "commits-late",
  past: {
    agent: "claude-retention",
    status: "in_review",
    minutesAgo: 2870,
    steps: [
      log("Powers of 1024, as `du -h` has them."),
      commit(
        "Print sizes with a unit",
        add(
          "backup/sizes.py",
          `def readable(size: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if size < 1024:
            return f"{size:.0f} {unit}"
        size /= 1024
    return f"{size:.1f} GiB"
`,
        ),
      ),
    ],
  },
};

export const reviews = [atomic, retention, sizes];
