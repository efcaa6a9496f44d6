import { Command, InvalidArgumentError } from "commander";
import { VERSION } from "#shared/version.ts";
import { DEFAULT_PORT } from "./dashboard.ts";

export interface Flags {
  /** Named as arguments or with --work-dir. */
  folders: string[];
  scan: string[];
  port?: number;
  open: boolean;
  td?: string;
  demo?: boolean;
}

const EXAMPLES = `
It shows the current folder's project, those named, and those of earlier runs.
If a td-tower is already running, the projects are handed to it.

Examples:
  td-tower                      this project and the remembered ones
  td-tower ~/api ~/web          add two projects
  td-tower --scan ~/code        add every project under a folder
  td-tower --demo               look around with simulated agents`;

function toPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function parseFlags(): Flags {
  const command = new Command("td-tower")
    .description("A live local dashboard for td and td-lite projects.")
    .argument("[DIR...]", "project folders to add")
    .option("--work-dir <DIR>", "a project folder to add; may be repeated", collect)
    .option("--scan <DIR>", "add every project under this folder; may be repeated", collect)
    .option("--port <PORT>", `the port on 127.0.0.1; 0 takes any free one (default: ${DEFAULT_PORT})`, toPort)
    .option("--no-open", "do not open the browser")
    .option("--td <PATH>", "the td executable (default: td on PATH)")
    .option("--demo", "show scratch projects with simulated agents, and remember none of them")
    .version(`td-tower ${VERSION}`, "--version")
    .addHelpText("after", EXAMPLES)
    .showHelpAfterError("Run td-tower --help for the options.")
    .parse();
  const { workDir = [], scan = [], ...flags } = command.opts<Omit<Flags, "folders"> & { workDir?: string[] }>();
  const folders = [...command.args, ...workDir];
  if (flags.demo && folders.length + scan.length > 0)
    command.error("error: --demo shows its own projects and takes no folder");
  return { ...flags, scan, folders };
}
