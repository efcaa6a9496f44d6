// `npm run dev`: the page from its source, with hot reload, in front of the built server on the demo.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { createServer } from "vite";

const demo = spawn(process.execPath, ["dist/server/td-tower.cjs", "--demo", "--no-open", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
demo.on("exit", (code) => process.exit(code ?? 1));
process.on("exit", () => demo.kill());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => demo.kill());

createInterface(demo.stdout).once("line", async (line) => {
  const { origin, hash } = new URL(line.slice(line.indexOf("http")));
  // The proxy keeps the Host header, so the server sees the page's requests as its own origin's.
  const proxy = { "/api/": { target: origin, ws: true } };
  const vite = await (await createServer({ server: { host: "127.0.0.1", proxy } })).listen();
  console.log(`The demo, with hot reload, is at ${vite.resolvedUrls?.local[0]}${hash}`);
});
