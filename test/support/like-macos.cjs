// Preloaded into td-tower, it gives Linux the traits of macOS that bear on it: no /proc, and file notices that come
// late, are all called "rename", and are lost for a while whenever any watcher is opened or closed.
const fs = require("node:fs");

const LATE_MS = 300;
const deafness = Number(process.env.DEAF_MS ?? 0);
const { watch, readdirSync } = fs;
let deafUntil = 0;

function restartStream() {
  deafUntil = Date.now() + deafness;
  console.error("stream restarted");
}

Object.defineProperty(process, "platform", { value: "darwin" });

fs.readdirSync = (path, options) => readdirSync(String(path).replace(/^\/proc\//, "/no-proc/"), options);

fs.watch = (path, options, listener) => {
  const deliver = (_event, name) => Date.now() < deafUntil || setTimeout(listener, LATE_MS, "rename", name);
  // On Linux, Node builds a recursive watcher out of plain ones.
  const isNodes = new Error().stack.includes("recursive_watch");
  if (isNodes) return watch(path, options, listener);
  restartStream();
  return watch(path, options, deliver).on("close", restartStream);
};
