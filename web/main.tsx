import { connect } from "#web/live/socket.ts";

// The server proves itself and sends its snapshot while the browser loads and compiles the rest of the page.
void connect(import("#web/app/start.tsx").then(({ start }) => start()));
