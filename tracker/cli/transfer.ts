import { replaceFile } from "#shared/node/replace-file.ts";
import { identityOf } from "#tracker/host/files.ts";
import { isStdout } from "#tracker/host/stdout.ts";
import { exportEntries, exportJson } from "#tracker/operations/export.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { issuesWhere, listIssues } from "#tracker/operations/listing.ts";
import { exportMarkdown, importMarkdown } from "#tracker/operations/markdown.ts";
import { command } from "./command.ts";
import { row, section } from "./format.ts";
import { fileOrStdin } from "./input.ts";
import { flag, word } from "./options.ts";

const fileFormat = word("--format", "json or md");

function isMarkdown(format = "json"): boolean {
  if (format !== "json" && format !== "md") throw new Refusal("invalid", `invalid format: ${format} (use json or md)`);
  return format === "md";
}

const exportCommand = command({
  usage: "export",
  summary: "write all issues in the form that `td import` reads",
  options: {
    all: flag("--all", "deleted issues too"),
    output: word("-o --output", "a file, instead of stdout"),
    fileFormat,
    rendered: flag("-m --render-markdown", ""),
  },
  run({ read, say, project }, _, { all = false, output, fileFormat }) {
    const text = isMarkdown(fileFormat)
      ? exportMarkdown(read((view) => listIssues(view, { deleted: all ? "too" : undefined }).issues))
      : exportJson(read((view) => exportEntries(view, all)));
    if (!output || isStdout(output)) return say(text);
    if (identityOf(output) === project.identity)
      throw new Refusal("invalid", `${output} is the project's own store: name another file`);
    replaceFile(output, `${text}\n`);
    say(`Exported to ${output}`);
  },
});

const importCommand = command({
  usage: "import <file>",
  summary: "read what `td export` wrote: all of it or nothing",
  options: {
    force: flag("--force", "overwrite the fields of issues that exist; their logs stay"),
    dryRun: flag("--dry-run", "check the file and write nothing"),
    fileFormat,
  },
  async run({ project, write, writeUnseen, say, warn }, [file = ""], { force = false, dryRun, fileFormat }) {
    const text = await fileOrStdin(file);
    const rehearse: typeof write = (body) => project.rehearse(body);
    function report(count: number, skipped: string[]): string {
      if (skipped.length > 0)
        warn(`skipped ${skipped.length} that exist already (--force overwrites): ${skipped.join(", ")}`);
      return `${dryRun ? "Would import" : "Imported"} ${count} issues`;
    }

    if (isMarkdown(fileFormat ?? (/\.md$/i.test(file) ? "md" : "json"))) {
      const { imported, skipped } = (dryRun ? rehearse : write)((change) => importMarkdown(change, text, force));
      const lines = imported.map(({ id, title }) => `${dryRun ? "WOULD IMPORT" : `IMPORTED ${id}`}: ${title}`);
      return say([lines, report(imported.length, skipped)]);
    }

    const { importEntries, parseExport } = await import("#tracker/operations/import.ts");
    const entries = parseExport(text);
    const skipped = (dryRun ? rehearse : writeUnseen)((change) => importEntries(change, entries, force));
    say([
      report(entries.length - skipped.length, skipped),
      "td's export never contains comments, reviews or boards, so none were imported.",
    ]);
  },
});

const moveCommand = command({
  usage: "move-to-td",
  summary: "turn this project into a td project, keeping td-lite's folder as a copy",
  refusesWords: true,
  options: { td: word("--td", "td's executable, if it is not on PATH") },
  async run({ project, read, say, warn }, _, options) {
    const { moveToTd, tdForMove } = await import("#tracker/operations/move-to-td.ts");
    const td = tdForMove(project.root, options.td);
    const underWay = read((view) => issuesWhere(view, "is(in_progress) OR is(in_review)"));
    const heading = "Work under way, whose agents get new sessions in td (`td unstart <id>` frees a claim)";
    say(section(heading, underWay.map(row)));
    const { issues, kept, changedBoards } = await moveToTd(project, td);
    for (const { name, query } of changedBoards)
      warn(`td finds other issues for the board "${name}", whose query is: ${query}\nMend it with: td board edit`);
    say([
      `MOVED ${issues} issues to td, each compared with its copy. Use td from now on, and remove any link to td-lite named td.`,
      `td-lite's data stays in ${kept}`,
    ]);
  },
});

export const transferCommands = [exportCommand, importCommand, moveCommand];
