import { readStored, writeStored } from "#web/live/stored.ts";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog } from "#web/ui/dialog.tsx";
import { OptionList } from "#web/ui/option-list.tsx";

/** Opens a line in the user's editor. The browser does that, by the editor's URL scheme. */

const inPath = (scheme: string) => (path: string, line: number) =>
  `${scheme}://file${path.split("/").map(encodeURIComponent).join("/")}:${line}`;
const inQuery = (scheme: string, file: string) => (path: string, line: number) =>
  `${scheme}://open?${file}${encodeURIComponent(path)}&line=${line}`;

const EDITORS: Record<string, (path: string, line: number) => string> = {
  "VS Code": inPath("vscode"),
  Cursor: inPath("cursor"),
  Windsurf: inPath("windsurf"),
  VSCodium: inPath("vscodium"),
  Zed: inPath("zed"),
  "IntelliJ IDEA": inQuery("idea", "file="),
  WebStorm: inQuery("webstorm", "file="),
  PyCharm: inQuery("pycharm", "file="),
  GoLand: inQuery("goland", "file="),
  "Sublime Text": inQuery("subl", "url=file://"),
  MacVim: inQuery("mvim", "url=file://"),
};

export async function chooseEditor(): Promise<string | undefined> {
  const options = Object.keys(EDITORS).map((name) => ({
    value: name,
    label: name,
    selected: name === readStored("editor"),
  }));
  const name = await ask<string | undefined>((answer) => (
    <Dialog bare title="Your editor" onClose={() => answer(undefined)}>
      <OptionList label="Which editor do you use?" options={options} onPick={answer} />
    </Dialog>
  ));
  if (name) writeStored("editor", name);
  return name;
}

/** Asks which editor, the first time. */
export async function openInEditor(path: string, line: number): Promise<void> {
  const address = EDITORS[readStored("editor")] ?? EDITORS[(await chooseEditor()) ?? ""];
  if (address) open(address(path, line), "_self");
}
