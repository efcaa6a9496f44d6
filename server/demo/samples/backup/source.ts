import { add } from "#server/demo/script.ts";

export const store = add(
  "backup/store.py",
  `import hashlib
from pathlib import Path


class Store:
    """Chunks on disk, each named by the hash of its content."""

    def __init__(self, root: Path):
        self.root = root

    def path(self, digest: str) -> Path:
        return self.root / digest[:2] / digest

    def put(self, chunk: bytes) -> str:
        digest = hashlib.sha256(chunk).hexdigest()
        target = self.path(digest)
        if not target.exists():
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(chunk)
        return digest
`,
);

export const retention = add(
  "backup/retention.py",
  `from datetime import datetime


def keep(snapshots: list[datetime], last: int) -> set[datetime]:
    """The snapshots that survive a prune."""
    return set(sorted(snapshots, reverse=True)[:last])
`,
);

export const walk = add(
  "backup/walk.py",
  `from pathlib import Path


def files(folder: Path):
    for entry in sorted(folder.iterdir()):
        if entry.is_dir():
            yield from files(entry)
        else:
            yield entry
`,
);

export const presets = add("backup/presets/python.py", 'SKIP = ["__pycache__", ".venv"]\n');
