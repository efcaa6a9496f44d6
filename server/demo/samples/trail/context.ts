import type { Sample } from "#server/demo/script.ts";
import { ID } from "./ids.ts";

/** To be found: an import that is gone, and no word about td. */

export const files = {
  "README.md": "# trail-app\n\nA hiking map that works without a signal.\n",
  "CLAUDE.md": `# trail-app

React and a service worker. Every feature must work in flight mode.

@docs/design-tokens.md

## Conventions

- Distances are metres and times are milliseconds; convert only for display.
- Text belongs in \`src/locales/en.json\`.
- Check each screen at 320 px.

How caching works is in [the offline notes](docs/offline.md).
`,
  "src/map/CLAUDE.md": "# The map\n\nNever re-render on `move`: it fires for every frame. Wait for `moveend`.\n",
  "docs/offline.md": `# Offline

| What | Where | Evicted |
|---|---|---|
| App shell | service worker | at each release |
| Viewed tiles | Cache API | oldest first (${ID.eviction}) |
| Recorded hikes | IndexedDB | never |
`,
};

export const memory: Sample["memory"] = {
  "MEMORY.md": { ageDays: 6, text: "# Memory\n\n- [Safari's limits](safari.md)\n" },
  "safari.md": { ageDays: 6, text: "Safari has no Background Sync. Try offline features there first.\n" },
};
