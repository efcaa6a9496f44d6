import clsx from "clsx";
import {
  BookOpen,
  ChevronRight,
  ExternalLink,
  MessageSquarePlus,
  MessageSquareQuote,
  UnfoldVertical,
} from "lucide-react";
import { spellOut } from "#shared/misleading.ts";
import { Counts } from "#web/issue/code-size.tsx";
import { expand, setFolded, useScreen, useScreenState } from "#web/review/screen-state.ts";
import { IconButton } from "#web/ui/button.tsx";
import { type Shortcut, useShortcuts } from "#web/ui/shortcuts.ts";
import { chooseEditor, openInEditor } from "./editor.tsx";
import { labelsOf } from "./labels.ts";
import { END } from "./lines.ts";
import { goTo } from "./navigation.ts";
import { isMarkdown } from "./preview.tsx";
import type { LineSelection } from "./selection.ts";
import type { ShownFile } from "./shown-files.ts";
import type { SetViewed } from "./viewed.ts";

/** Mounted only while the cursor is in the file, so that these keys come before all others. */
function CursorKeys({ actions, selection: { step } }: { actions: Shortcut[]; selection: LineSelection }) {
  const { store } = useScreen();
  useShortcuts("In the code", [
    ...actions,
    { keys: ["ArrowDown"], label: "Next line", repeats: true, run: () => step(1, false) },
    { keys: ["ArrowUp"], label: "Previous line", repeats: true, run: () => step(-1, false) },
    { keys: ["shift+ArrowDown"], label: "Choose lines downwards", repeats: true, run: () => step(1, true) },
    { keys: ["shift+ArrowUp"], label: "Choose lines upwards", repeats: true, run: () => step(-1, true) },
    { keys: ["Escape"], label: "Put the cursor away", run: () => store.setState({ cursor: undefined }) },
    { keys: [], label: "Choose your editor", run: chooseEditor },
  ]);
  return null;
}

interface HeadingProps {
  file: ShownFile;
  isFolded: boolean;
  isViewed: boolean;
  /** Whether some of its lines are left out. */
  hasGaps: boolean;
  setViewed: SetViewed;
  selection: LineSelection;
}

function useActions({ file, hasGaps, selection }: HeadingProps) {
  const { store, inReview, checkout } = useScreen();
  const isRendered = useScreenState(({ rendered }) => rendered[file.key] ?? false);
  const [first] = selection.chosen;
  const line = Math.ceil(first?.at ?? file.blocks[0]?.after ?? 1);
  const unfolding = (run: () => void) => () => {
    setFolded(store, file.key, false);
    run();
  };
  const render = () => store.setState(({ rendered }) => ({ rendered: { ...rendered, [file.key]: !isRendered } }));
  const actions = [
    first && { keys: ["q"], icon: MessageSquareQuote, label: "Quote the lines in the reason", run: selection.quote },
    isMarkdown(file) && {
      keys: ["R"],
      icon: BookOpen,
      label: "Read it rendered",
      isOn: isRendered,
      run: unfolding(render),
    },
    hasGaps && {
      keys: ["E"],
      icon: UnfoldVertical,
      label: "Show the whole file",
      run: unfolding(() => expand(store, file.key, [1, END])),
    },
    checkout &&
      file.after && {
        keys: ["O"],
        icon: ExternalLink,
        label: "Open in your editor",
        run: () => openInEditor(`${checkout}/${file.path}`, line),
      },
    inReview && {
      keys: ["c"],
      icon: MessageSquarePlus,
      label: first ? "Remark on the lines" : "Remark on the file",
      run: selection.remark,
    },
  ];
  return actions.flatMap((action) => action || []);
}

export function FileHeading(props: HeadingProps) {
  const { file, isFolded, isViewed, setViewed, selection } = props;
  const { store, hasKeys } = useScreen();
  const actions = useActions(props);
  // A file that folds under the reader would leave them somewhere in the next one.
  const stay = (button: Element) => {
    const [heading, section] = [button, button.closest("section")].map(
      (element) => element?.getBoundingClientRect().top ?? 0,
    );
    if ((heading ?? 0) > (section ?? 0) + 20) goTo(store, { file });
  };
  return (
    <div className="sticky top-10 z-10 flex items-center bg-subtle pr-2">
      <button
        type="button"
        data-heading
        aria-expanded={!isFolded}
        onClick={({ currentTarget }) => {
          stay(currentTarget);
          setFolded(store, file.key, !isFolded);
        }}
        onFocus={({ currentTarget }) =>
          currentTarget.matches(":focus-visible") &&
          !selection.hasCursor &&
          store.setState({ cursor: { file: file.key } })
        }
        className="flex min-h-8 min-w-0 grow items-center gap-1.5 px-2 text-left"
      >
        <ChevronRight className={clsx("text-muted", !isFolded && "rotate-90")} />
        <span className="flex min-w-0 flex-wrap items-center gap-x-2 py-1 text-xs">
          <span className="font-mono">
            {file.renamedFrom && <span className="text-muted">{spellOut(file.renamedFrom)} → </span>}
            {spellOut(file.path)}
          </span>
          <Counts {...file} />
          {labelsOf(file).map((label) => (
            <span key={label} className="text-muted">
              {label}
            </span>
          ))}
        </span>
      </button>
      {actions.map(({ keys, icon, label, run, ...rest }) => (
        <IconButton
          key={keys[0]}
          {...{ icon, label }}
          title={`${label} (${keys[0]})`}
          aria-pressed={"isOn" in rest ? rest.isOn : undefined}
          onClick={run}
        />
      ))}
      <label className="ml-1 flex min-h-7 shrink-0 cursor-pointer items-center gap-1 text-muted text-xs">
        <input
          type="checkbox"
          className="max-sm:m-1.5"
          checked={isViewed}
          onChange={({ currentTarget }) => {
            stay(currentTarget);
            setViewed(file, !isViewed);
          }}
        />
        <span className="max-sm:sr-only">Viewed</span>
      </label>
      {selection.hasCursor && hasKeys && <CursorKeys actions={actions} selection={selection} />}
    </div>
  );
}
