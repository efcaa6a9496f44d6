import { Dialog } from "#web/ui/dialog.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { Section } from "#web/ui/layout.tsx";
import { activeScopes, type Shortcut } from "#web/ui/shortcuts.ts";

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const sections = new Map<string, Shortcut[]>();
  for (const { name, shortcuts } of activeScopes()) {
    const keyed = shortcuts.filter(({ keys }) => keys.length > 0);
    if (keyed.length > 0) sections.set(name, [...(sections.get(name) ?? []), ...keyed]);
  }
  return (
    <Dialog title="Keyboard shortcuts on this page" wide onClose={onClose}>
      <div className="gap-8 sm:columns-2">
        {[...sections].map(([name, shortcuts]) => (
          <div key={name} className="break-inside-avoid pb-4">
            <Section title={name}>
              {shortcuts.map(({ keys, label }) => (
                <p key={keys.join()} className="flex min-h-6 items-center gap-1">
                  <span className="grow text-muted">{label}</span>
                  {keys.map((key) => (
                    <Kbd key={key} keys={key} />
                  ))}
                </p>
              ))}
            </Section>
          </div>
        ))}
      </div>
      <p className="text-muted text-xs">
        Inside a text box, <Kbd keys="mod+Enter" /> sends and <Kbd keys="Escape" /> leaves it.
      </p>
    </Dialog>
  );
}
