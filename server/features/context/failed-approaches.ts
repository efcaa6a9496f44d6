import { isFiller } from "#server/timeline/wording.ts";
import { findState } from "./candidates.ts";
import { Disk } from "./disk.ts";
import { type Document, Documents } from "./documents.ts";
import type { Heading, Passage } from "./outline.ts";
import type { Places } from "./places.ts";

const NAMED_FAILED =
  /failed (approach|attempt)|(approaches|attempts) that failed|what failed|dead.ends?|ruled out|tried and failed/i;
/** "What did not work", but not "Fixed: login did not work". */
const DID_NOT_WORK = /(^[^\p{L}]*|\b(what|that|which|but) )(did|does) ?n.?t work/iu;
const LABEL = /^[*_]*([^:\n]{1,40}):[*_]*\s*/;
/** One paragraph may hold several bold labels, each at the start of a line. One that stands alone keeps the next. */
const NEXT_LABEL = /\n(?=[*_]{2}[^:\n]{1,40}:)(?<!:[*_]*\s*)/;

const isFailure = (title: string) => NAMED_FAILED.test(title) || DID_NOT_WORK.test(title);
const isLabelled = (text = "") => isFailure(LABEL.exec(text)?.[1] ?? "");

function sectionOf(heading: Heading | null): Heading | null {
  return heading && (isFailure(heading.text) ? heading : sectionOf(heading.parent));
}

function followsLabel({ introducedBy }: Passage): boolean {
  return (
    introducedBy !== null && (isLabelled(introducedBy.text.split(NEXT_LABEL).at(-1)) || followsLabel(introducedBy))
  );
}

function approachesIn(passage: Passage): string[] {
  const { heading } = passage;
  const section = sectionOf(heading);
  const parts = section || followsLabel(passage) ? [passage.text] : passage.text.split(NEXT_LABEL).filter(isLabelled);
  return parts
    .map((part) => (isLabelled(part) ? part.replace(LABEL, "") : part).replace(/\s+/g, " ").trim())
    .filter((text) => !isFiller(text.replace(/ (yet|so far)\b/i, "")))
    .map((text) => (section && heading && heading !== section ? `${heading.text}: ${text}` : text));
}

/** All of a file's text and code, in order. A heading with nothing under it is all that its author had to say. */
function contentsOf({ headings, passages, codeBlocks }: Document): Passage[] {
  const filled = new Set([
    ...[...passages, ...codeBlocks].map(({ heading }) => heading),
    ...headings.map(({ parent }) => parent),
  ]);
  const bare = headings.flatMap((heading) =>
    filled.has(heading) ? [] : { text: heading.text, line: heading.line, heading: heading.parent, introducedBy: null },
  );
  return [...passages, ...codeBlocks, ...bare].sort((a, b) => a.line - b.line);
}

/** What stands under a heading, or after a label, such as "Failed approaches". */
export function failedApproachesIn(documents: Document[]): string[] {
  return [...new Set(documents.flatMap(contentsOf).flatMap(approachesIn))];
}

/** From the project's status.md, read afresh and without a scan. */
export function readFailedApproaches(places: Places): string[] {
  const disk = new Disk(places);
  const documents = new Documents();
  const statuses = findState(disk, "status").flatMap(({ path, origin }) => {
    const found = disk.locate(path, origin);
    return found.state === "file" ? [documents.at(found.real)] : [];
  });
  return failedApproachesIn(statuses);
}
