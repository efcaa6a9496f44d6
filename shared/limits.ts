/** The longest text, in bytes, that one field may hold when it is written from the page. */
export const MAX_TEXT_BYTES = 1_000_000;
