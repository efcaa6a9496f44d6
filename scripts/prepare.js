// npm runs this in a checkout, to build it. It is plain JavaScript because nothing may be installed yet.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isGitInstall } = process.env;
const npm = (command) => execSync(`npm ${command} --global=false --location=project`, { stdio: "inherit" });

// `npm install -g git+URL` passes its -g on to the install that should fetch the build tools. That one fetches none,
// and replaces the package's folder with a link to the temporary clone. Both are put right here. The entry in
// package.json's `bundleDependencies` makes npm wait for this before it unpacks anything else into that folder.
const target = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/td-tower");
if (isGitInstall && existsSync(target) && realpathSync(target) === realpathSync(".")) {
  unlinkSync(target);
  mkdirSync(target);
}
if (!existsSync("node_modules/vite")) npm("run setup --ignore-scripts");

npm("run build");
