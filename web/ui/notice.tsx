import clsx from "clsx";
import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { icon: Info, colours: "bg-accent-soft text-accent" },
  warning: { icon: TriangleAlert, colours: "bg-warning-soft text-warning" },
  danger: { icon: CircleAlert, colours: "bg-danger-soft text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = "info", action, className, children }: NoticeProps) {
  const { icon: Icon, colours } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex items-center gap-2 rounded-md px-2.5 py-1.5", colours, className)}
    >
      <Icon />
      <div className="min-w-0 grow whitespace-pre-line">{children}</div>
      {action && <div className="flex shrink-0 gap-1 text-ink">{action}</div>}
    </div>
  );
}

/** A failure's own words, beside the control that caused it. */
export function Failure({ error, className }: { error: Error | null | undefined; className?: string }) {
  return error ? (
    <Notice tone="danger" className={className}>
      {error.message}
    </Notice>
  ) : null;
}

/** Fills a view that has nothing to show, and says what to do next. */
export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 p-8 text-center">
      <Icon className="size-7 stroke-[1.5] text-muted" />
      <h2 className="font-semibold text-base">{title}</h2>
      <div className="flex flex-col items-center gap-3 text-muted">{children}</div>
    </div>
  );
}
