import { basename, dirname, extname, join, relative } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { Disk, Located } from "./disk.ts";
import type { Mention } from "./mentions.ts";
import { expandHome, isInside, isMarkdown, toPosix } from "./places.ts";
import { isInstruction, type Source } from "./sources.ts";
import type { Tree } from "./tree.ts";
import { isPlaceholder, mayBeAbsent } from "./uncertain-paths.ts";

/** A mention that is certain: it leads to `real`, or it is dead. What might be anything else is no reference. */
export interface Reference {
  mention: Mention;
  real: string | null;
  /** For a dead one, the only file of the same name. */
  movedTo?: string;
}

export interface ScannedSource extends Source {
  references: Reference[];
}

/** Docs that describe the project as it is now. Plans, decisions and guides name paths of other times and places. */
const LIVING_DOC =
  /^docs\/(architecture|internals|overview|structure|conventions|development|testing|setup|deploy(ment)?|runbook|gotchas|pitfalls)\.md$/i;
const TRANSLATION = /^docs\/[a-z]{2}([-_][A-Za-z]{2,4})?\//;
/** Instructions kept here are for the project that will be made from them. */
const TEMPLATE = /(^|[/_-])(templates?|scaffolds?|skeletons?|boilerplates?|fixtures?|testdata)\//i;
/** Anything else is a command, a glob, a URL or a pattern. */
const PATH_SHAPE = /^~?[\p{L}\p{N}_./-]+$/u;
const IMPORT_SHAPE = /^~?[\p{L}\p{N}_./ -]+$/u;
const LINE_SUFFIX = /(#.*|::.*|:\w[\w,:-]*(\(\))?)$/;
const FILE_TYPE =
  /\.(mdx?|markdown|txt|rst|[cm]?[jt]sx?|vue|svelte|astro|py|rb|go|rs|java|kts?|swift|c|h|cc|cpp|hpp|cs|php|exs?|dart|lua|zig|scala|clj|sh|ps1|sql|prisma|proto|graphql|jsonc?|ya?ml|toml|xml|ini|tf|nix|html|s?css|svg|png|jpe?g|gif|pdf|csv)$/i;
const USUAL_FOLDER = /^(src|lib|app|docs|scripts|tests?|server|packages|internal|cmd|config)\//;
const PRODUCED =
  /(^|\/)(node_modules|dist|build|out|target|coverage|te?mp|vendor|generated|\.git|\.todos|\.td-lite)(\/|$)|\.local\.|\.env|\.claude\/settings/;

function targetOf({ form, written }: Mention): string | undefined {
  if (form === "link") {
    const target = percentDecode(written.replace(/[?#].*/, "")).replace(/:\d[\d:-]*$/, "");
    return /^([a-z][a-z\d+.-]*:|\/\/|www\.|$)|[*<>{}$|]/i.test(target) ? undefined : target;
  }
  const target = written.replace(LINE_SUFFIX, "");
  return (form === "import" ? IMPORT_SHAPE : PATH_SHAPE).test(target) ? target : undefined;
}

export class References {
  constructor(
    private readonly disk: Disk,
    private readonly tree: Tree,
  ) {}

  of(source: Source): Reference[] {
    const references = source.document.mentions.flatMap((mention): Reference[] => {
      const target = targetOf(mention);
      if (!target || !this.isWorthFollowing(source, mention, target)) return [];
      const paths = this.possiblePaths(source, mention, target);
      const located = paths.map((path) => this.disk.locate(path, source.origin));
      const [real] = located.flatMap((found) => ("real" in found ? [found.real] : []));
      if (real) return [{ mention, real }];
      if (!this.isDead(source, mention, target, paths, located)) return [];
      const [movedTo, another] = this.tree.endingIn(basename(target));
      return [{ mention, real: null, ...(movedTo && !another && { movedTo }) }];
    });
    // A file that once says a path may be absent has said so for all its mentions.
    const deadPaths = references.filter(({ real, mention }) => !real && mention.form === "path");
    const optional = new Set(deadPaths.flatMap(({ mention }) => (mayBeAbsent(mention) ? [mention.written] : [])));
    return references.filter(({ mention }) => mention.form !== "path" || !optional.has(mention.written));
  }

  private isWorthFollowing(source: Source, { form }: Mention, target: string): boolean {
    if (form === "link" || isMarkdown(target)) return true;
    return form === "import" ? isInstruction(source) : this.claimsPaths(source) && target.includes("/");
  }

  /** The user's instructions serve every project, so their paths are not about this one. */
  private claimsPaths(source: Source): boolean {
    const { kind, origin, path } = source;
    if (kind === "index" || kind === "memory" || kind === "handoff") return true;
    return origin === "project" && (isInstruction(source) || LIVING_DOC.test(path));
  }

  /** Everything that the writer may have meant, the proper meaning first. */
  private possiblePaths(source: Source, { form }: Mention, target: string): string[] {
    const { root, home } = this.disk.places;
    const beside = source.folders.map((folder) => expandHome(target, home, folder));
    const isTopic = source.kind === "index" && form === "link" && !target.includes("/");
    const isExact = isTopic || target.startsWith("~") || (form === "import" && isInstruction(source));
    // A translated page falls back on the files of the original.
    const original = join(root, dirname(source.path.replace(TRANSLATION, "docs/")), target);
    const elsewhere = [join(root, target), ...(TRANSLATION.test(source.path) ? [original] : [])];
    return isExact ? beside : [...new Set([...beside, ...elsewhere])];
  }

  private isDead(source: Source, mention: Mention, target: string, paths: string[], located: Located[]): boolean {
    if (!this.tree.complete || located[0]?.state !== "missing" || PRODUCED.test(target)) return false;
    const isUnknowable = (found: Located) => found.state === "missing" && this.isUnfetched(found.parent);
    if (located.some(isUnknowable) || paths.some((path) => this.isIgnored(path))) return false;
    if (isPlaceholder(mention) || (source.kind === "nested" && TEMPLATE.test(source.path))) return false;
    if (mention.form === "link") return this.isDeadLink(source, target);
    if (mention.form === "import") return isInstruction(source) && this.isDeadImport(target, paths);
    return this.claimsPaths(source) && this.isDeadPath(source, target);
  }

  /** A link without a file type may be a route of a website, and one to `.html` a page that it builds. */
  private isDeadLink(source: Source, target: string): boolean {
    if (target.endsWith("/")) return isInstruction(source);
    if (!FILE_TYPE.test(target) || target.endsWith(".html")) return false;
    // Site generators resolve such links from a root of their own.
    const mayStartElsewhere = /^docs\//i.test(source.path)
      ? !target.startsWith(".") && target.includes("/")
      : target.startsWith("/");
    return !(mayStartElsewhere && this.existsInSubfolder(source, target));
  }

  /** `@scope/package` and `@someone` are no imports. */
  private isDeadImport(target: string, [path = ""]: string[]): boolean {
    if (isMarkdown(target)) return true;
    return FILE_TYPE.test(target) && (target.startsWith(".") || this.isFolder(dirname(path)));
  }

  private isDeadPath(source: Source, target: string): boolean {
    const { root } = this.disk.places;
    const path = target.startsWith("/") ? toPosix(relative(root, target)) : target.replace(/^\.\//, "");
    const [first = "", second] = path.split("/");
    if (!second || first === ".." || first === "~" || !(FILE_TYPE.test(path) || path.endsWith("/"))) return false;
    const isRooted = [root, ...source.folders].some((folder) => this.isFolder(join(folder, first)));
    return (isRooted || USUAL_FOLDER.test(path)) && !this.existsInSubfolder(source, path);
  }

  /** People shorten paths by leaving out their start, and write `.js` for a TypeScript module. */
  private existsInSubfolder({ origin }: Source, target: string): boolean {
    const tail = target.replace(/^(\.?\/)+|\/$/g, "");
    return [tail, tail.replace(/\.js$/, ".ts")]
      .flatMap((ending) => this.tree.endingIn(ending).slice(0, 1))
      .some((path) => this.disk.locate(join(this.disk.places.root, path), origin).state !== "missing");
  }

  private isFolder(path: string): boolean {
    return this.disk.locate(path, "project").state === "folder";
  }

  /** Git ignores what is built or private, and either may be absent for now. */
  private isIgnored(path: string): boolean {
    const { root } = this.disk.places;
    return isInside(root, path) && this.tree.ignores(toPosix(relative(root, path)) + (extname(path) ? "" : "/"));
  }

  /** A submodule that was not checked out is an empty folder. */
  private isUnfetched(folder: string): boolean {
    return this.disk.entry(this.disk.places.root, ".gitmodules") !== undefined && this.disk.list(folder).length === 0;
  }
}
