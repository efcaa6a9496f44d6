import type { ComponentProps } from "react";
import { useProject } from "#web/live/hooks.ts";
import { Section } from "#web/ui/layout.tsx";

/** A section that every project on the page has. */
export function Part({ project, ...rest }: ComponentProps<typeof Section> & { project: string }) {
  return <Section within={useProject(project)?.name} {...rest} />;
}
