import type { ReactNode } from "react";

/** The bar at the top of every page. On a narrow screen it leaves room for the menu button. */
export function PageHeader({ title, children }: { title: ReactNode; children?: ReactNode }) {
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b py-2 pr-3 pl-4">
      <h1 className="font-semibold text-base max-md:pl-7">{title}</h1>
      {children}
    </header>
  );
}

interface SectionProps {
  title: string;
  /** Tells it apart, for screen readers, from sections of the same title. */
  within?: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, within, aside, children }: SectionProps) {
  return (
    <section aria-label={within ? `${title} in ${within}` : title}>
      <div className="mb-1.5 flex min-h-6 flex-wrap items-center gap-x-2 text-muted text-xs">
        <h3 className="font-semibold text-ink text-sm">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
