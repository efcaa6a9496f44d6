import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type EnvironmentOptions } from "vite";

const fromRoot = (path: string) => `${import.meta.dirname}/${path}`;

/** Fastify requires these only for JSON schemas and injected requests; parsing them would slow the start. */
const UNUSED_BY_SERVER = ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "light-my-request"];

function executable(
  name: string,
  entry: string,
  folder: string,
  format: "es" | "cjs",
  unused: string[] = [],
): EnvironmentOptions {
  const extension = format === "es" ? "js" : "cjs";
  return {
    consumer: "server",
    // One file starts far sooner than hundreds. These two need files of their own at run time.
    resolve: { noExternal: true, external: ["libsql", "open", ...unused] },
    build: {
      target: "node20",
      outDir: fromRoot(`dist/${folder}`),
      emptyOutDir: true,
      copyPublicDir: false,
      rolldownOptions: {
        input: { [name]: fromRoot(entry) },
        output: {
          format,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
          // Names stay, for the stack traces in bug reports.
          minify: { mangle: false },
        },
      },
    },
  };
}

export default defineConfig({
  root: fromRoot("web"),
  plugins: [react(), tailwindcss()],
  builder: {},
  build: { license: { fileName: "licenses.md" } },
  environments: {
    // Nothing is inlined as a data: URL, which the content security policy would refuse.
    client: { build: { outDir: fromRoot("dist/web"), emptyOutDir: true, assetsInlineLimit: 0 } },
    server: executable("td-tower", "server/cli.ts", "server", "es", UNUSED_BY_SERVER),
    // CommonJS starts sooner, and agents pay for td-lite's start on every command.
    tracker: executable("td-lite", "tracker/main.ts", "tracker", "cjs"),
  },
});
