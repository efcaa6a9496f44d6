import clsx from "clsx";
import { Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "#web/ui/button.tsx";

interface TileProps {
  title: string;
  /** How its figures are computed. */
  method: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Tile({ title, method, aside, className, children }: TileProps) {
  const [explained, explain] = useState(false);
  return (
    <section
      aria-label={title}
      className={clsx("@container flex min-w-0 flex-col rounded-lg border bg-raised px-3 pt-1.5 pb-3", className)}
    >
      <header className="mb-1 flex flex-wrap items-center gap-x-0.5">
        <h3 className="font-semibold">{title}</h3>
        <IconButton
          icon={Info}
          label="How this is computed"
          aria-expanded={explained}
          onClick={() => explain(!explained)}
        />
        <div className="ml-auto flex flex-wrap items-center gap-x-3 text-muted text-xs">{aside}</div>
      </header>
      {explained && <p className="mb-2 max-w-[75ch] text-muted">{method}</p>}
      {children}
    </section>
  );
}

export const Nothing = ({ children }: { children: ReactNode }) => (
  <p className="m-auto py-4 text-center text-muted">{children}</p>
);
