import { Fragment, type ReactNode } from "react";
import { create } from "zustand";
import { Button } from "./button.tsx";
import { Dialog, DialogActions } from "./dialog.tsx";

const useDialogs = create<Array<{ id: number; dialog: ReactNode }>>(() => []);
let lastId = 0;

/** Shows a dialog until it answers, for code that is no component. */
export function ask<Answer>(render: (answer: (value: Answer) => void) => ReactNode): Promise<Answer> {
  const id = ++lastId;
  return new Promise((resolve) => {
    const dialog = render((value) => {
      useDialogs.setState((dialogs) => dialogs.filter((other) => other.id !== id), true);
      resolve(value);
    });
    useDialogs.setState((dialogs) => [...dialogs, { id, dialog }], true);
  });
}

interface Question {
  title: string;
  body: ReactNode;
  /** The label of the button that says yes. */
  action: string;
  destructive?: boolean;
}

/** Asks for a yes or no. The safe answer has the focus. */
export function confirm({ title, body, action, destructive }: Question): Promise<boolean> {
  return ask((answer) => (
    <Dialog title={title} onClose={() => answer(false)}>
      {body}
      <DialogActions>
        <Button data-autofocus onClick={() => answer(false)}>
          Cancel
        </Button>
        <Button variant={destructive ? "danger" : "primary"} once onClick={() => answer(true)}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  ));
}

/** A question that is raised from another's dialog opens over it. */
export function Confirmations() {
  return useDialogs().map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}
