import { dirname } from "node:path";
import { type FileKind, LOADING } from "#shared/context.ts";
import { type Candidate, findAtStart, findDocs, findMemory, findNested, findState } from "./candidates.ts";
import type { Disk, Origin } from "./disk.ts";
import { type Document, type Documents, unreadDocument } from "./documents.ts";
import { MAX_DOCS, MAX_IMPORT_HOPS } from "./limits.ts";
import { expandHome, isMarkdown, shownPath } from "./places.ts";
import type { Tree } from "./tree.ts";
import { yieldIfBusy } from "./yield-if-busy.ts";

/** A file that is part of the context. */
export interface Source {
  /** As shown. */
  path: string;
  real: string;
  /** What its relative references start from: its own folder, and that of each symlink to it. */
  folders: string[];
  kind: FileKind;
  origin: Origin;
  importedBy: string | null;
  document: Document;
}

const IMPORTING: FileKind[] = ["instructions", "import", "rule", "scoped-rule", "nested"];

/** Whether agents take the file as instructions, and so load what it imports. */
export const isInstruction = ({ kind, path }: Source) => IMPORTING.includes(kind) && !/\/skill\.md$/i.test(path);

function exactKind(kind: FileKind, { fields }: Document): FileKind {
  if (kind === "rule" && fields.paths.some((glob) => glob && glob !== "**")) return "scoped-rule";
  if (kind === "skill" && fields["disable-model-invocation"].toLowerCase() === "true") return "manual-skill";
  return kind;
}

/** Reads each file once, under the first role that it is found in: what loads at start comes first. */
export async function collectSources(disk: Disk, tree: Tree, documents: Documents) {
  const sources = new Map<string, Source>();

  function add({ path, kind, origin }: Candidate, importedBy: string | null = null): Source[] {
    const found = disk.locate(path, origin);
    if (found.state === "missing" || found.state === "folder") return [];
    const real = found.state === "file" ? found.real : path;
    const known = sources.get(real);
    if (known) {
      known.folders = [...new Set([...known.folders, dirname(path)])];
      return [];
    }
    const document = found.state === "file" ? documents.at(real) : unreadDocument("outside");
    const folders = [...new Set([dirname(real), dirname(path)])];
    const source = {
      path: shownPath(disk.places, path),
      real,
      folders,
      kind: exactKind(kind, document),
      origin,
      importedBy,
      document,
    };
    sources.set(real, source);
    return [source];
  }

  function addImportsOf(source: Source): Source[] {
    const kind = LOADING[source.kind] === "start" ? "import" : "nested";
    return source.document.mentions.flatMap(({ form, written }) => {
      if (form !== "import") return [];
      const path = expandHome(written.replace(/#.*/, ""), disk.places.home, dirname(source.real));
      // `@/components` is an alias in a sentence, not a file that was left unread.
      const isAlias = written.startsWith("/") && !isMarkdown(path);
      return isAlias ? [] : add({ path, kind, origin: source.origin }, source.path);
    });
  }

  function addImports(importers: Source[]): void {
    let hop = importers.filter(isInstruction);
    for (let count = 0; count < MAX_IMPORT_HOPS; count++) hop = hop.flatMap(addImportsOf);
  }

  async function addAll(candidates: Candidate[]): Promise<Source[]> {
    const added: Source[] = [];
    for (const candidate of candidates) {
      added.push(...add(candidate));
      await yieldIfBusy();
    }
    return added;
  }

  const first = await addAll([...findAtStart(disk), ...findMemory(disk)]);
  addImports(first.filter(({ kind }) => LOADING[kind] === "start"));
  await addAll([...findState(disk, "handoff"), ...findState(disk, "status")]);
  addImports([...first.filter(({ kind }) => kind === "scoped-rule"), ...(await addAll(findNested(disk, tree)))]);
  const docs = findDocs(disk, tree).sort((a, b) => Number(a.kind === "doc") - Number(b.kind === "doc"));
  await addAll(docs.slice(0, MAX_DOCS));
  return { sources, docsLeftOut: Math.max(0, docs.length - MAX_DOCS) };
}
