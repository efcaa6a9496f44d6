import type { ReactNode } from "react";
import { create } from "zustand";
import { Button } from "./button.tsx";
import { Dialog, DialogActions } from "./dialog.tsx";

interface Question {
  title: string;
  body: ReactNode;
  /** The label of the button that says yes. */
  action: string;
}

const useQuestions = create<Array<Question & { id: number; settle: (yes: boolean) => void }>>(() => []);
let lastId = 0;

/** Asks in a dialog, one question at a time. The safe answer has the focus. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((settle) =>
    useQuestions.setState((asked) => [...asked, { ...question, id: ++lastId, settle }], true),
  );
}

export function Confirmations() {
  const [question] = useQuestions();
  if (!question) return null;
  const answer = (yes: boolean) => {
    useQuestions.setState((asked) => asked.filter((other) => other !== question), true);
    question.settle(yes);
  };
  return (
    <Dialog key={question.id} title={question.title} onClose={() => answer(false)}>
      {question.body}
      <DialogActions>
        <Button data-autofocus onClick={() => answer(false)}>
          Cancel
        </Button>
        <Button variant="primary" once onClick={() => answer(true)}>
          {question.action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
