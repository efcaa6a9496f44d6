import { type FileDiff, MAX_FILE_BYTES } from "#shared/review.ts";
import { fileKey, type ShownFile } from "./shown-files.ts";

/** What a file's heading says of it. */

const CHANGES = {
  added: "Added",
  deleted: "Deleted",
  renamed: "Renamed",
  modified: "",
  unchanged: "Unchanged since then",
};
const FOLDED = { generated: "Generated", tracker: "The tracker's own", long: "Long", deleted: "" };
const KINDS: Record<string, string> = { "120000": "Symbolic link", "160000": "Submodule" };
const EXECUTABLE = "100755";

const inUnits = (bytes: number) =>
  bytes < 1024
    ? `${bytes} bytes`
    : bytes < 2 ** 20
      ? `${Math.round(bytes / 1024)} KB`
      : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;

function modeLabel({ before, after }: FileDiff): string | undefined {
  if (!after || after.mode === before?.mode || KINDS[after.mode]) return KINDS[(after ?? before)?.mode ?? ""];
  if (!before) return after.mode === EXECUTABLE ? "Executable" : undefined;
  const change = after.mode === EXECUTABLE ? "now executable" : "no longer executable";
  return `${before.hash === after.hash ? "Only the mode changed" : "Mode changed"}: ${change}`;
}

function contentLabel({ withheld, folded, bytes = 0, hunks, change }: FileDiff): string | undefined {
  if (withheld === "binary") return `Binary, ${inUnits(bytes)}`;
  if (withheld === "too-large") return `Too large to show: ${inUnits(bytes)}, over ${inUnits(MAX_FILE_BYTES)}`;
  if (folded === "line-ends") return "Only line ends changed";
  if (withheld === "whitespace") return "Only whitespace changed";
  return hunks.length === 0 && (change === "added" || change === "deleted") ? "Empty" : undefined;
}

export function labelsOf(file: ShownFile): string[] {
  const labels = [
    file.uncommitted && "Uncommitted",
    file.key !== fileKey(file.path) && "A later change to the same file",
    CHANGES[file.change],
    modeLabel(file),
    contentLabel(file),
    file.folded && file.folded !== "line-ends" && FOLDED[file.folded],
  ];
  return labels.flatMap((label) => label || []);
}
