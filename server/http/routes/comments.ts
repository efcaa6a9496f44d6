import { addComment, deleteComment } from "#server/features/issues/comments.ts";
import type { Call } from "#server/http/call.ts";
import { commentRequestSchema } from "#shared/api.ts";

export function add(call: Call) {
  return addComment(call.project, call.id(), call.body(commentRequestSchema).text);
}

export function remove(call: Call) {
  return deleteComment(call.project, call.id(), call.id("comment"));
}
