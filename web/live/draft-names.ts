import { type IssueRef, keyOf } from "./issue-ref.ts";

/** The name of every draft. They are stored, so changing one strands what users have typed. */

export type TextField = "title" | "description" | "acceptance";
type Kind = TextField | "comment" | "label" | "reason" | "note" | "answer" | "remark" | "again" | "new-issue" | "board";
export type DraftName = `${Kind}:${string}` | "new-issue" | "triage-labels";

export const commentDraft = (issue: IssueRef): DraftName => `comment:${keyOf(issue)}`;
export const labelDraft = (issue: IssueRef): DraftName => `label:${keyOf(issue)}`;
export const reasonDraft = (issue: IssueRef): DraftName => `reason:${keyOf(issue)}`;
export const noteDraft = (issue: IssueRef): DraftName => `note:${keyOf(issue)}`;
export const answerDraft = (issue: IssueRef, question: string): DraftName => `answer:${keyOf(issue)}:${question}`;
/** `anchor` says where in the code, as web/editing/remarks.ts encodes it. */
export const remarkDraft = (issue: IssueRef, anchor: string): DraftName => `remark:${keyOf(issue)}:${anchor}`;
/** What a thread is sent again with, by its number. */
export const againDraft = (issue: IssueRef, number: number | ""): DraftName => `again:${keyOf(issue)}:${number}`;
export const TRIAGE_LABELS_DRAFT: DraftName = "triage-labels";

export const editDraft = (issue: IssueRef, field: TextField): DraftName => `${field}:${keyOf(issue)}`;
export const newIssueDraft = (parent?: IssueRef): DraftName => (parent ? `new-issue:${keyOf(parent)}` : "new-issue");
/** By the board's key, or by the query that a new board starts from. */
export const boardDraft = (keyOrQuery: string): DraftName => `board:${keyOrQuery}`;

/** The last three hold a JSON object. The others hold plain text. */
export const isFormDraft = (name: string) => /^(title|description|acceptance|new-issue|board)(:|$)/.test(name);
