import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import type { BoardFields } from "#shared/boards.ts";
import { useDraft } from "#web/editing/drafts.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { tdqOf } from "#web/list/search.ts";
import { hasCode } from "#web/live/api-error.ts";
import { send } from "#web/live/client.ts";
import { boardDraft, type DraftName } from "#web/live/draft-names.ts";
import { useProject, useSelectedProjects } from "#web/live/hooks.ts";
import { keyOf } from "#web/live/issue-ref.ts";
import { expire } from "#web/live/queries.ts";
import { pageHref, setParams } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { confirm } from "#web/ui/confirm.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { QueryPreview } from "./query-preview.tsx";
import type { SavedBoard } from "./saved-board.ts";

/** Takes a query as it is in the search box too: after a question mark, or with curled quotes. */
const cleanQuery = (typed: string) => tdqOf(typed) ?? tdqOf(`?${typed}`) ?? "";

async function create(project: string, fields: BoardFields, draft: DraftName): Promise<void> {
  const { id } = await send(
    "POST /projects/:project/boards",
    { params: { project }, body: fields },
    fromDrafts([draft]),
  );
  navigate(pageHref("/board", { board: keyOf({ project, id }) }));
}

async function edit(board: SavedBoard, was: BoardFields, { name, query }: BoardFields): Promise<void> {
  const params = { project: board.project, board: board.id };
  const set = { ...(name !== was.name && { name }), ...(query !== was.query && { query }) };
  if (Object.keys(set).length > 0) await send("PATCH /projects/:project/boards/:board", { params, body: { set, was } });
  expire({ topic: "project", project: board.project });
}

async function remove(board: SavedBoard): Promise<void> {
  const body = "Its query and its pinned order are lost. Its issues stay as they are.";
  if (!(await confirm({ title: `Delete the board “${board.name}”?`, body, action: "Delete" }))) return;
  await send("DELETE /projects/:project/boards/:board", { params: { project: board.project, board: board.id } });
  setParams({ board: null, view: null });
}

interface BoardDialogProps {
  /** The board to edit. Without one, a new board is made, starting from `query`. */
  board?: SavedBoard;
  query?: string;
  onClose: () => void;
}

export function BoardDialog({ board, query = "", onClose }: BoardDialogProps) {
  const projects = useSelectedProjects();
  const [projectId, setProjectId] = useState(board?.project ?? projects[0]?.id ?? "");
  const project = useProject(projectId);
  const current = { name: board?.name ?? "", query: board?.query ?? query };
  const [was, setWas] = useState(current);
  const draftName = boardDraft(board?.key ?? query);
  const draft = useDraft(draftName);
  const typed: Partial<BoardFields> = JSON.parse(draft.text || "{}");
  const fields = { ...was, ...typed };
  const type = (change: Partial<BoardFields>) => draft.set(JSON.stringify({ ...typed, ...change }));

  function finish(): void {
    draft.set("");
    onClose();
  }
  const { attempt, pending, error } = useWrite("Board");
  async function save(saved: BoardFields): Promise<void> {
    try {
      await (board ? edit(board, was, saved) : create(projectId, saved, draftName));
    } catch (refusal) {
      // The refusal quotes the other's text, so saving again is a choice between the two.
      if (hasCode(refusal, "changed")) setWas(current);
      throw refusal;
    }
    finish();
  }

  return (
    <Dialog title={board ? "Edit board" : "New board"} wide onClose={onClose}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (!pending) void attempt(save({ name: fields.name.trim(), query: cleanQuery(fields.query) }));
        }}
      >
        <div className="flex gap-3 font-medium">
          <label className="grow">
            Name
            <input
              required
              className="field mt-1 font-normal"
              value={fields.name}
              onChange={(event) => type({ name: event.target.value })}
            />
          </label>
          {!board && projects.length > 1 && (
            <label className="w-2/5 shrink-0">
              Project
              <select
                className="field mt-1 font-normal"
                value={projectId}
                onChange={(event) => setProjectId(event.target.value)}
              >
                {projects.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
        </div>
        <label className="font-medium">
          Query
          <input
            className="field mt-1 font-mono font-normal"
            placeholder="type = bug AND priority <= P1"
            spellCheck={false}
            autoComplete="off"
            value={fields.query}
            onChange={(event) => type({ query: event.target.value })}
          />
        </label>
        {project && <QueryPreview project={project} query={cleanQuery(fields.query)} />}
        <Failure error={error} />
        <DialogActions>
          {board && (
            <Button variant="danger" className="mr-auto" onClick={() => attempt(remove(board))}>
              Delete board
            </Button>
          )}
          <Button onClick={finish}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save board
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
