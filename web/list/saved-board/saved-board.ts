import type { Board } from "#shared/td.ts";
import type { Located } from "#web/live/mirror.ts";

export type SavedBoard = Located<Board>;
