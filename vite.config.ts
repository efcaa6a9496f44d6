import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type EnvironmentOptions } from "vite";

const fromRoot = (path: string) => `${import.meta.dirname}/${path}`;

function executable(name: string, entry: string, folder: string): EnvironmentOptions {
  return {
    consumer: "server",
    // One file starts far sooner than hundreds. These two need files of their own at run time.
    resolve: { noExternal: true, external: ["libsql", "open"] },
    build: {
      target: "node26",
      outDir: fromRoot(`dist/${folder}`),
      emptyOutDir: true,
      copyPublicDir: false,
      rolldownOptions: {
        input: { [name]: fromRoot("shared/node/launch.ts"), main: fromRoot(entry) },
        output: {
          // CommonJS starts sooner, and agents pay for td-lite's start on every command.
          format: "cjs",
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
        // All code loads at the start, so that no key or click ever has to wait for some.
        chunkSizeWarningLimit: 2000,
      },
    },
    server: executable("td-tower", "server/cli.ts", "server"),
    tracker: executable("td-lite", "tracker/main.ts", "tracker"),
  },
});
