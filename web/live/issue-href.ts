import { type IssueRef, keyOf } from "./issue-ref.ts";
import { hrefWith } from "./url.ts";

/** The panel is part of the URL, so it opens beside whatever page is showing. */
export const issueHref = (issue: IssueRef) => hrefWith({ issue: keyOf(issue) });
