/** What the triage keys do. It is one chunk, loaded after the first screen. */
export { editIssues, undo } from "#web/issue/edit.ts";
export { openCreateDialog } from "#web/issue/editing/create-dialog.tsx";
export { chooseField, chooseStatus } from "./choose.tsx";
export { copyList } from "./copy-list.ts";
export { deleteIssues } from "./delete.tsx";
export { toggleFocus } from "./focus.ts";
