import { readStored, useStored } from "#web/live/stored.ts";

/** For how long nobody may write to started work before it counts as silent. */
export const SILENCE = "inbox:silence";
export const silenceMinutes = (stored = readStored(SILENCE)) => Number(stored) || 30;
export const useSilenceMinutes = () => silenceMinutes(useStored(SILENCE)[0]);
