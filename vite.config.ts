import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";
import { bytecodePath, compile } from "./shared/node/bytecode.ts";

const fromRoot = (path: string) => `${import.meta.dirname}/${path}`;

/** Fastify requires these only for JSON schemas, logging and injected requests; parsing them would slow the start. */
const UNUSED = ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "pino", "light-my-request"];

/**
 * They are parsed side by side, and leave the entry tiny. That matters because V8 parses a file again when a stack
 * trace passes through its top level, as one does when the socket opens and when React loads.
 */
const FIRST_PAGE_CHUNKS = [
  { name: "react", test: /node_modules\/(react|react-dom|scheduler)\// },
  {
    name: "shell",
    tags: ["$initial" as const],
    test: (id: string) => !/web\/(index\.html|main\.tsx|live\/connect\.ts)/.test(id),
  },
];

/** Compiling is a third of a start, so the build does it, for every function. */
const writeBytecode: Plugin = {
  name: "write-bytecode",
  writeBundle({ dir }, bundle) {
    for (const { type, fileName } of Object.values(bundle)) {
      const file = `${dir}/${fileName}`;
      if (type !== "chunk" || readFileSync(file, "utf8").startsWith("#!")) continue;
      setFlagsFromString("--no-lazy");
      const script = compile(file);
      // V8 takes bytecode only if it was saved under the flags that it runs with.
      setFlagsFromString("--lazy");
      writeFileSync(bytecodePath(file), script.createCachedData());
    }
  },
};

function executable(name: string, entry: string, folder: string): EnvironmentOptions {
  return {
    consumer: "server",
    // One file starts far sooner than hundreds. These two need files of their own at run time.
    resolve: { noExternal: true, external: ["libsql", "open", ...UNUSED] },
    build: {
      target: "node20",
      outDir: fromRoot(`dist/${folder}`),
      emptyOutDir: true,
      copyPublicDir: false,
      rolldownOptions: {
        input: { [name]: fromRoot("shared/node/launch.ts"), main: fromRoot(entry) },
        plugins: [writeBytecode],
        output: {
          // CommonJS starts sooner, and agents pay for td-lite's start on every command.
          format: "cjs",
          dynamicImportInCjs: false,
          entryFileNames: "[name].cjs",
          chunkFileNames: "[name]-[hash].cjs",
          // Functions keep their names, for the stack traces in bug reports.
          minify: { mangle: { keepNames: true } },
        },
      },
    },
  };
}

export default defineConfig({
  root: fromRoot("web"),
  plugins: [react(), tailwindcss()],
  // A copy of Node's streams, which @fastify/websocket loads for its own tests.
  resolve: { alias: { "readable-stream": "node:stream" } },
  builder: {},
  build: { license: { fileName: "licenses.md" } },
  environments: {
    client: {
      build: {
        // The oldest that Tailwind supports. Vite's own default moves with its releases.
        target: ["chrome111", "firefox128", "safari16.4"],
        outDir: fromRoot("dist/web"),
        emptyOutDir: true,
        // Nothing is inlined as a data: URL, which the content security policy would refuse.
        assetsInlineLimit: 0,
        // All code loads at the start. From a local server, loading parts of it later saves no time to speak of.
        chunkSizeWarningLimit: 2000,
        rolldownOptions: { output: { codeSplitting: { groups: FIRST_PAGE_CHUNKS } } },
      },
    },
    server: executable("td-tower", "server/cli.ts", "server"),
    tracker: executable("td-lite", "tracker/main.ts", "tracker"),
  },
});
