import { connect } from "#web/live/socket.ts";
import { readReviewAhead } from "#web/review/read-ahead.ts";

// The server proves itself, sends its snapshot and asks git while the browser loads and compiles the rest of the page.
void connect(import("#web/app/start.tsx").then(({ start }) => start()));
readReviewAhead().catch(() => {});
