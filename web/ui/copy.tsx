import { Copy } from "lucide-react";
import { IconButton } from "./button.tsx";
import { toast } from "./toast.tsx";

/** Copies text, which may still be on its way: Safari allows that only if the write begins within the click. */
export async function copyText(text: string | Promise<string>, what: string): Promise<void> {
  const blob = Promise.resolve(text).then((content) => new Blob([content], { type: "text/plain" }));
  try {
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    toast(`Copied ${what}.`);
  } catch (error) {
    toast(`Could not copy ${what}. ${error instanceof Error ? error.message : ""}`, { failure: true });
  }
}

/** A line to paste elsewhere. `what` names it, as in "the command". */
export function CopyLine({ text, what }: { text: string; what: string }) {
  return (
    <div className="flex items-center gap-2 rounded-md border bg-subtle py-0.5 pr-0.5 pl-2.5 text-ink">
      <code className="min-w-0 grow select-all text-xs">{text}</code>
      <IconButton icon={Copy} label={`Copy ${what}`} onClick={() => copyText(text, what)} />
    </div>
  );
}
