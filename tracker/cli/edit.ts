import type { Issue } from "#shared/td.ts";
import { setDependencies } from "#tracker/operations/dependencies.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import {
  createIssue,
  cutTypePrefix,
  deleteIssue,
  type FieldInput,
  isShortTitle,
  parseDay,
  restoreIssue,
  setDate,
  spell,
  updateIssue,
} from "#tracker/operations/issues.ts";
import { addComment } from "#tracker/operations/notes.ts";
import { getIssue } from "#tracker/operations/records.ts";
import { setStatus } from "#tracker/operations/transitions.ts";
import { command } from "./command.ts";
import { result } from "./format.ts";
import { fileOrStdin, orPiped } from "./input.ts";
import { count, flag, list, type Options, text, word } from "./options.ts";

const FIELD_OPTIONS = {
  title: word("--title", "the title"),
  type: word("-t --type", "bug, feature, task, epic or chore"),
  priority: word("-p --priority", "P0 (highest) to P4"),
  points: count("--points", "1, 2, 3, 5, 8, 13 or 21"),
  labels: list("-l --labels --label --tags --tag", "labels, repeated or with commas"),
  description: text("-d --description --desc --body --notes", "the description"),
  descriptionFile: word("--description-file --file", "read the description from a file, or - for stdin"),
  acceptance: text("--acceptance", "the acceptance criteria"),
  acceptanceFile: word("--acceptance-file", "read them from a file, or - for stdin"),
  parent: word("--parent --epic", "the parent issue"),
  sprint: word("--sprint", "the sprint"),
  minor: flag("--minor", "needs no review by another session"),
  due: word("--due", "due date: 2026-03-01, +7d, friday"),
  defer: word("--defer", "hide it from the list until this date"),
  dependsOn: list("--depends-on", "issues that it waits for"),
  blocks: list("--blocks", "issues that wait for it"),
};

const paragraphs = (...texts: Array<string | undefined>) => texts.filter(Boolean).join("\n\n");

async function fieldsFrom(options: Options<typeof FIELD_OPTIONS>): Promise<FieldInput> {
  const { title, type, priority, points, labels, parent, sprint, minor, due, defer } = options;
  const longText = async (typed?: string, file?: string) =>
    file === undefined ? typed && orPiped(typed) : paragraphs(typed, await fileOrStdin(file));
  return {
    ...{ title, type, priority, points, labels, sprint, minor },
    description: await longText(options.description, options.descriptionFile),
    acceptance: await longText(options.acceptance, options.acceptanceFile),
    parent_id: parent,
    due_date: due && parseDay(due),
    defer_until: defer && parseDay(defer),
  };
}

/** `[TYPE] TITLE`, `TYPE: TITLE` or --title. A title that was not quoted arrives as several words. */
function titleAndType(words: string[], { title, type }: FieldInput): FieldInput {
  const [first = "", ...rest] = words;
  const typeFirst =
    spell("type", first) &&
    (title ? rest.length === 0 : rest.length === 1 || (spell("type", first) === first && rest.length > 0));
  const typed = (typeFirst ? rest : words).join(" ");
  if (title && typed)
    throw new Refusal("invalid", `two titles: "${title}" and "${typed}"`, 'create "<title>" -d "<description>"');
  if (type || typeFirst) return { title: title ?? typed, type: type ?? first };
  return cutTypePrefix(title ?? typed);
}

/** `epic create` and `task create` are this with the type set. */
export function createCommand(usage: string, fixedType?: string) {
  return command({
    usage,
    summary: `create an issue${fixedType ? ` of type ${fixedType}` : ""}`,
    options: FIELD_OPTIONS,
    async run({ write, say, warn }, words, options) {
      const fields = await fieldsFrom({ type: fixedType, ...options });
      const { issue, limits } = write((change) => {
        const issue = createIssue(change, { ...fields, ...titleAndType(words, fields) });
        setDependencies(change, issue.id, options.dependsOn, options.blocks);
        return { issue, limits: change.config.titles };
      });
      if (isShortTitle(issue.title, limits)) warn(`the title is short; ${limits.min} characters or more say more`);
      say(`CREATED ${issue.id}`, result("created", issue));
    },
  });
}

function appended(issue: Issue, fields: FieldInput): FieldInput {
  return {
    ...fields,
    description: paragraphs(issue.description, fields.description),
    acceptance: paragraphs(issue.acceptance, fields.acceptance),
  };
}

const update = command({
  usage: "update|edit <ids...>",
  summary: "change fields; an empty value clears one, and lists are replaced",
  options: {
    ...FIELD_OPTIONS,
    status: word("-s --status", "set the status, with no log; closing needs what `close` needs"),
    append: flag("--append", "add to the description or criteria"),
    comment: text("-m --comment -c --note", "add a comment"),
  },
  async run({ write, say, each }, ids, options) {
    const fields = await fieldsFrom(options);
    each(ids, (typed) => {
      const issue = write((change) => {
        const before = getIssue(change, typed);
        const { id } = before;
        updateIssue(change, id, options.append ? appended(before, fields) : fields);
        if (options.status) setStatus(change, id, options.status);
        setDependencies(change, id, options.dependsOn, options.blocks);
        if (options.comment) addComment(change, id, options.comment);
        return getIssue(change, id);
      });
      say(`UPDATED ${issue.id}`, result("updated", issue));
    });
  },
});

function dateCommand(name: string, field: "defer_until" | "due_date", summary: string, set: string, cleared: string) {
  return command({
    usage: `${name} <id> [date]`,
    summary,
    options: { clear: flag("--clear", "remove the date") },
    run({ write, say }, [id = "", date = ""], { clear }) {
      if (!date && !clear) throw new Refusal("invalid", "give a date, or --clear", `${name} ${id} +7d`);
      const issue = write((change) => setDate(change, id, field, clear ? "" : date));
      const day = issue[field];
      const data = { ...result(day ? "deferred" : "deferral_cleared", issue), defer_until: day ?? undefined };
      const line = day ? `${set.replace("ID", issue.id)} ${day}` : `${cleared} ${issue.id}`;
      say(line, name === "defer" ? data : undefined);
    },
  });
}

export const editCommands = [
  createCommand("create|add|new [title...]"),
  update,
  command({
    usage: "delete <ids...>",
    summary: "delete issues; `restore` brings them back",
    options: { sure: flag("-y --yes -f --force", "") },
    run: ({ write, say, each }, ids) =>
      void each(ids, (id) => say(`DELETED ${write((change) => deleteIssue(change, id)).id}`)),
  }),
  command({
    usage: "restore <ids...>",
    summary: "bring deleted issues back",
    run: ({ write, say, each }, ids) =>
      void each(ids, (id) => say(`RESTORED ${write((change) => restoreIssue(change, id)).id}`)),
  }),
  dateCommand("defer", "defer_until", "hide an issue until a date", "DEFERRED ID until", "DEFERRAL CLEARED"),
  dateCommand("due", "due_date", "set a due date", "DUE DATE SET ID:", "DUE DATE CLEARED"),
];
