import type { Board } from "#shared/td.ts";
import type { Located } from "#web/live/mirror.ts";
import { lazy } from "#web/ui/lazy.tsx";

export type SavedBoard = Located<Board>;

export const BoardDialog = lazy(async () => (await import("./board-dialog.tsx")).BoardDialog);
