/** What the triage keys do. It is one chunk, loaded after the first screen. */

export { openCreateDialog } from "#web/editing/create-dialog.tsx";
export { editIssues, undo } from "#web/editing/edit.ts";
export { chooseField, chooseStatus } from "./choose.tsx";
export { copyList } from "./copy-list.ts";
export { deleteIssues } from "./delete.tsx";
export { toggleFocus } from "./focus.ts";
