import { useState } from "react";
import { spellOut } from "#shared/misleading.ts";
import type { FileDiff, Signal } from "#shared/review.ts";
import { setFolded, useScreen } from "#web/review/screen-state.ts";
import { goToFile } from "./navigation.ts";
import { fileKey } from "./shown-files.ts";

const LISTED = 4;

const NAMES: Record<Signal, string> = {
  "tests-removed": "Tests removed",
  "tests-skipped": "Tests skipped",
  dependencies: "Dependencies",
  ci: "CI and hooks",
  instructions: "Agents' instructions",
  misleading: "Invisible or lookalike characters",
};

function SignalRow({ name, paths, show }: { name: string; paths: string[]; show: (path: string) => void }) {
  const [listed, setListed] = useState(LISTED);
  if (paths.length === 0) return null;
  return (
    <li className="flex flex-wrap items-center gap-x-2">
      <span className="font-medium">{name}</span>
      {paths.slice(0, listed).map((path) => (
        <button
          key={path}
          type="button"
          className="link min-h-6 text-left font-mono text-xs"
          onClick={() => show(path)}
        >
          {spellOut(path)}
        </button>
      ))}
      {paths.length > listed && (
        <button type="button" className="link min-h-6 text-xs" onClick={() => setListed(listed + 50)}>
          {paths.length - listed} more
        </button>
      )}
    </li>
  );
}

interface SignalListProps {
  files: FileDiff[];
  /** Where only what is new is on screen: all the files, which an approval covers too, and the way to them. */
  others?: FileDiff[];
  showAll: () => void;
}

/** What reviewers of agents' work look for first. */
export function SignalList({ files, others = [], showAll }: SignalListProps) {
  const { store } = useScreen();
  const marked = [...files, ...others].filter(({ signals }) => signals.length > 0);
  function show(path: string): void {
    if (!files.some((file) => file.path === path && file.signals.length > 0)) showAll();
    const file = fileKey(path);
    setFolded(store, file, false);
    goToFile(store, file);
  }
  const pathsWith = (signal: string) =>
    marked.flatMap(({ path, signals }) => (signals.some((own) => own === signal) ? path : []));
  if (marked.length === 0) return null;
  return (
    <ul aria-label="Worth a look" className="rounded-lg bg-subtle px-3 py-1.5">
      {Object.entries(NAMES).map(([signal, name]) => (
        <SignalRow key={signal} name={name} paths={[...new Set(pathsWith(signal))]} show={show} />
      ))}
    </ul>
  );
}
