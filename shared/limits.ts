/** The longest text, in bytes, that one field may hold when it is written from the page. */
export const MAX_TEXT_BYTES = 1_000_000;

/** An edit carries several texts, each with the one that it replaces. */
export const MAX_BODY_BYTES = 8 * MAX_TEXT_BYTES;
export const TOO_LONG = `A text may hold ${MAX_TEXT_BYTES / 1e6} MB at most.`;
