import type { Board } from "#shared/td.ts";
import type { Located } from "#web/live/mirror.ts";
import { projectPath } from "#web/live/request.ts";
import { lazy } from "#web/ui/lazy.tsx";

export type SavedBoard = Located<Board>;

export const boardPath = ({ project, id }: Pick<SavedBoard, "project" | "id">) =>
  `${projectPath(project)}/boards/${encodeURIComponent(id)}`;

export const BoardDialog = lazy(async () => (await import("./board-dialog.tsx")).BoardDialog);
