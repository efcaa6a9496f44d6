import { memo, useState } from "react";
import { spellOut } from "#shared/misleading.ts";
import type { Signal } from "#shared/review.ts";
import { setFolded, useScreen } from "#web/review/screen-state.ts";
import { goTo } from "./navigation.ts";
import type { ShownFile } from "./shown-files.ts";

const LISTED = 4;

const NAMES: Record<Signal, string> = {
  "tests-removed": "Tests removed",
  "tests-skipped": "Tests skipped",
  dependencies: "Dependencies",
  ci: "CI and hooks",
  instructions: "Agents' instructions",
  misleading: "Invisible or lookalike characters",
};

function SignalRow({ name, files }: { name: string; files: ShownFile[] }) {
  const { store } = useScreen();
  const [listed, setListed] = useState(LISTED);
  function show(file: ShownFile): void {
    setFolded(store, file.key, false);
    goTo(store, { file });
  }
  if (files.length === 0) return null;
  return (
    <li className="flex flex-wrap items-center gap-x-2">
      <span className="font-medium">{name}</span>
      {files.slice(0, listed).map((file) => (
        <button
          key={file.key}
          type="button"
          className="link min-h-6 text-left font-mono text-xs"
          onClick={() => show(file)}
        >
          {spellOut(file.path)}
        </button>
      ))}
      {files.length > listed && (
        <button type="button" className="link min-h-6 text-xs" onClick={() => setListed(listed + 50)}>
          {files.length - listed} more
        </button>
      )}
    </li>
  );
}

/** What reviewers of agents' work look for first. */
export const SignalList = memo(function SignalList({ files }: { files: ShownFile[] }) {
  const marked = files.filter(({ signals }) => signals.length > 0);
  if (marked.length === 0) return null;
  return (
    <ul aria-label="Worth a look" className="rounded-lg bg-subtle px-3 py-1.5">
      {Object.entries(NAMES).map(([signal, name]) => (
        <SignalRow
          key={signal}
          name={name}
          files={marked.filter(({ signals }) => signals.some((own) => own === signal))}
        />
      ))}
    </ul>
  );
});
