import clsx from "clsx";
import { Check, CircleDashed, CircleHelp, FileDiff, type LucideIcon, MessageSquareReply, RotateCw } from "lucide-react";
import { isUntouched, type MarkedThread } from "./notes.ts";

const look = (text: string, icon: LucideIcon, colours: string) => ({ text, icon, colours });

const MARKS = {
  resolved: look("Resolved", Check, "bg-success-soft text-success"),
  again: look("To send again", RotateCw, "bg-subtle"),
  changed: look("Code changed here", FileDiff, "bg-accent-soft text-accent"),
  changedFile: look("File changed", FileDiff, "bg-accent-soft text-accent"),
  changedAny: look("Some code changed", FileDiff, "bg-accent-soft text-accent"),
  replied: look("Replied to", MessageSquareReply, "bg-accent-soft text-accent"),
  untouched: look("Untouched", CircleDashed, "bg-warning-soft text-warning"),
  unknown: look("Not known if the code changed", CircleHelp, "bg-subtle"),
};

function marksOf(thread: MarkedThread): Array<keyof typeof MARKS | false> {
  const { resolved, replied, changed, now } = thread;
  if (resolved) return ["resolved"];
  return [
    !!changed && (now?.from ? "changed" : now?.path ? "changedFile" : "changedAny"),
    replied && "replied",
    isUntouched(thread) && "untouched",
    !!now && changed === undefined && "unknown",
  ];
}

/** What has become of a thread since it was last sent. Only the user's own word makes it resolved. */
export function Marks({ thread, isSentAgain }: { thread: MarkedThread; isSentAgain?: boolean }) {
  return [...marksOf(thread), !!isSentAgain && ("again" as const)].map((name) => {
    if (!name) return null;
    const { text, icon: Icon, colours } = MARKS[name];
    return (
      <span key={name} data-mark className={clsx("chip border-transparent", colours)}>
        <Icon className="size-3" />
        {text}
      </span>
    );
  });
}
