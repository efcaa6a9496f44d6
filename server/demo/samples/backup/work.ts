import {
  add,
  change,
  checklist,
  commit,
  decision,
  handoff,
  hypothesis,
  log,
  result,
  type Story,
  tried,
} from "#server/demo/script.ts";
import { ID } from "./ids.ts";

export const work: Story[] = [
  {
    id: ID.verify,
    title: "Verify every chunk against its hash",
    type: "feature",
    priority: "P1",
    points: 5,
    labels: ["storage"],
    parent_id: ID.release,
    sprint: "rc1",
    ageDays: 18,
    acceptance: checklist("`backup verify` names each damaged chunk", "It changes nothing"),
    past: {
      agent: "claude-storage",
      status: "in_progress",
      minutesAgo: 5,
      steps: [log("Made a store with three flipped bits to test against.")],
    },
    steps: [
      tried("Hashing in a pool of processes."),
      result("No faster than threads: `hashlib` releases the GIL, and the disk is the limit."),
      decision("Use threads, and only report. Repair is a command of its own."),
      commit(
        "Find chunks that do not match their names",
        add(
          "backup/verify.py",
          `import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def intact(chunk: Path) -> bool:
    return hashlib.sha256(chunk.read_bytes()).hexdigest() == chunk.name


def damaged(root: Path) -> list[Path]:
    chunks = [path for path in root.glob("??/*") if not path.suffix]
    with ThreadPoolExecutor() as pool:
        return [chunk for chunk, ok in zip(chunks, pool.map(intact, chunks)) if not ok]
`,
        ),
      ),
      log("It finds all three flipped bits, and nothing else."),
      handoff({
        done: ["`damaged()` lists the chunks whose hash is wrong"],
        remaining: ["Name the files that each one belongs to"],
        decisions: ["Threads, not processes: the disk is the limit"],
      }),
    ],
  },
  {
    title: "A symlink to a parent folder loops for ever",
    type: "bug",
    priority: "P1",
    points: 2,
    labels: ["cli"],
    sprint: "rc1",
    ageDays: 4,
    habit: "worktree",
    description: "```sh\nln -s .. photos/up\nbackup snapshot photos   # never ends\n```",
    steps: [
      hypothesis("`is_dir()` follows links, so the walk enters the parent again."),
      decision("Never follow a link. Store it as a link, as `tar` does."),
      commit(
        "Do not walk into symlinks",
        change("backup/walk.py", "entry.is_dir():", "entry.is_dir() and not entry.is_symlink():"),
      ),
      handoff({
        done: ["The walk no longer follows links"],
        uncertain: ["Does anyone rely on linked folders being backed up?"],
      }),
    ],
  },
];

const PRESETS = {
  Node: ["node_modules", "package.json"],
  Rust: ["target", "Cargo.toml"],
  Gradle: [".gradle", "settings.gradle"],
  Terraform: [".terraform", "main.tf"],
  Elixir: ["_build", "mix.exs"],
  Swift: [".build", "Package.swift"],
  Zig: [".zig-cache", "build.zig"],
  Dart: [".dart_tool", "pubspec.yaml"],
  Haskell: [".stack-work", "stack.yaml"],
  Elm: ["elm-stuff", "elm.json"],
};

export const routines = Object.entries(PRESETS).map(([tool, [output, source]]): Story => {
  const name = tool.toLowerCase();
  return {
    title: `Add an exclusion preset for ${tool}`,
    type: "chore",
    labels: ["cli"],
    description: `\`${output}\` can be rebuilt, and is often the largest folder in a project.`,
    acceptance: checklist(`\`--preset ${name}\` skips \`${output}\``, `\`${source}\` is still backed up`),
    steps: [
      log(`Checked that \`${output}\` holds nothing that ${tool} cannot make again.`),
      decision(`Skip only \`${output}\`. A preset that skips too much loses data.`),
      commit(
        `Add the ${name} preset`,
        add(`backup/presets/${name}.py`, `SKIP = ["${output}"]\n`),
        add(
          `tests/presets/test_${name}.py`,
          `from backup.presets.${name} import SKIP\n\n\ndef test_skips_only_output():\n    assert "${output}" in SKIP\n    assert "${source}" not in SKIP\n`,
        ),
      ),
      log(`\`--preset ${name}\` skips \`${output}\`, with a test.`),
    ],
  };
});
