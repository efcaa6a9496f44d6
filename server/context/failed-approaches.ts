import { saysSomething } from "#shared/story.ts";
import { Disk } from "./disk.ts";
import { type Document, Documents } from "./documents.ts";
import { findState } from "./find.ts";
import type { Heading, Passage } from "./outline.ts";
import type { Places } from "./places.ts";

const FAILED =
  /failed (approach|attempt)|(approaches|attempts) that failed|what failed|(did ?n.?t|did not|does ?n.?t) work|dead.ends?|ruled out|tried and failed/i;
const LABEL = /^[*_]*([^:\n]{1,40}):[*_]*\s*/;

function sectionOf(heading: Heading | null): Heading | null {
  return heading && (FAILED.test(heading.text) ? heading : sectionOf(heading.parent));
}

const isLabelled = ({ text }: Passage) => FAILED.test(LABEL.exec(text)?.[1] ?? "");
const followsLabel = ({ lead }: Passage): boolean => lead !== null && (isLabelled(lead) || followsLabel(lead));

/** What stands under a heading, or after a label, such as "Failed approaches". */
export function failedApproachesIn(documents: Document[]): string[] {
  const approaches = documents
    .flatMap(({ passages }) => passages)
    .flatMap((passage) => {
      const { heading } = passage;
      const section = sectionOf(heading);
      if (!section && !isLabelled(passage) && !followsLabel(passage)) return [];
      const text = (isLabelled(passage) ? passage.text.replace(LABEL, "") : passage.text).replace(/\s+/g, " ").trim();
      if (!saysSomething(text.replace(/ (yet|so far)\b/i, ""))) return [];
      return [section && heading && heading !== section ? `${heading.text}: ${text}` : text];
    });
  return [...new Set(approaches)];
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
