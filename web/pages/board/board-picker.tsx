import { ChevronDown, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { ProjectDot } from "#web/issue/icons.tsx";
import { BoardDialog } from "#web/list/saved-board/board-dialog.tsx";
import type { SavedBoard } from "#web/list/saved-board/saved-board.ts";
import { projectOf, useItems, useSelectedProjects } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { setParams } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";

const UNSAVED = "No saved board";
const NEW = "new";

export function BoardPicker({ board }: { board: SavedBoard | undefined }) {
  const boards = useItems("boards", useSelectedProjects());
  const [dialog, setDialog] = useState<"new" | "edit">();
  const close = () => setDialog(undefined);
  const options = () => [
    { value: "", label: UNSAVED, hint: "Any filter, across projects", selected: !board },
    ...boards.map(({ key, name, project }) => ({
      value: key,
      label: name,
      hint: projectOf(useLive.getState(), project)?.name,
      icon: <ProjectDot project={project} />,
      selected: key === board?.key,
    })),
    { value: NEW, label: "New board…", icon: <Plus className="text-muted" /> },
  ];

  return (
    <div className="flex min-w-0 items-center gap-0.5">
      <Picker
        variant="secondary"
        label="Choose a board"
        options={options}
        onPick={(key) => (key === NEW ? setDialog("new") : setParams({ board: key, toggled: null, expanded: null }))}
      >
        {board && <ProjectDot project={board.project} />}
        <span className="max-w-48 truncate">{board?.name ?? "Saved boards"}</span>
        <ChevronDown className="text-muted" />
      </Picker>
      {board && !board.is_builtin && <IconButton icon={Pencil} label="Edit board" onClick={() => setDialog("edit")} />}
      {dialog === "new" && <BoardDialog onClose={close} />}
      {dialog === "edit" && board && <BoardDialog key={board.key} board={board} onClose={close} />}
    </div>
  );
}
