import { Refusal } from "#tracker/rules/refusal.ts";
import { linkId } from "./ids.ts";
import { getIssue, recordAction, voidApproval } from "./records.ts";
import type { Change } from "./view.ts";

export const FILE_ROLES = ["implementation", "test", "reference", "config"];

type HashedFile = { path: string; hash: string };

/** Linking a file again renews its role and hash. */
export function linkFiles(change: Change, id: string, files: HashedFile[], role: string): string {
  if (!FILE_ROLES.includes(role)) throw new Refusal("invalid", `invalid role: ${role} (use ${FILE_ROLES.join(", ")})`);
  const issue_id = getIssue(change, id).id;
  for (const { path, hash } of files) {
    const id = linkId("ifl_", issue_id, path);
    const file = { id, issue_id, file_path: path, role, linked_sha: hash, linked_at: change.now };
    change.store.files.put(file);
    recordAction(change, "link_file", { type: "issue_files", id, after: file });
  }
  voidApproval(change, issue_id);
  return issue_id;
}
