import {
  add,
  change,
  checklist,
  commit,
  decision,
  handoff,
  hypothesis,
  log,
  result,
  type Story,
  tried,
} from "#server/demo/script.ts";
import { ID } from "./ids.ts";

const ascent: Story = {
  title: "A flat walk reports hundreds of metres of ascent",
  type: "bug",
  priority: "P1",
  points: 3,
  labels: ["gps"],
  parent_id: ID.recording,
  sprint: "v2-beta",
  ageDays: 5,
  description: "An hour along a canal shows **412 m** of ascent. The towpath climbs two locks, about 6 m.",
  acceptance: checklist(
    "Noise on level ground adds nothing",
    "A steady climb is counted in full, to within the threshold",
  ),
  past: {
    agent: "claude-maps",
    status: "in_review",
    minutesAgo: 27,
    steps: [
      hypothesis("GPS altitude wobbles by a few metres, and every upward wobble is added."),
      tried("A moving average over ten fixes."),
      result("Still 90 m along the canal, and it shaves the top off real summits."),
      decision("Use a threshold: count a change only once it passes 5 m from the last counted height."),
      commit(
        "Ignore altitude changes within the noise",
        change(
          "src/track/elevation.ts",
          "/** Metres climbed along a track. */",
          "const NOISE_METRES = 5;\n\n/** Metres climbed along a track, leaving out the receiver's noise. */",
        ),
        change(
          "src/track/elevation.ts",
          `  for (let index = 1; index < points.length; index++) {
    total += Math.max(0, points[index].altitude - points[index - 1].altitude);`,
          `  let level = points[0]?.altitude ?? 0;
  for (const { altitude } of points) {
    if (Math.abs(altitude - level) < NOISE_METRES) continue;
    total += Math.max(0, altitude - level);
    level = altitude;`,
        ),
        add(
          "src/track/elevation.test.ts",
          `import { ascent } from "./elevation";

const track = (...heights: number[]) => heights.map((altitude, time) => ({ lat: 0, lon: 0, altitude, time }));

it("ignores noise on level ground", () => expect(ascent(track(10, 13, 9, 12, 8, 11))).toBe(0));
it("counts a slow climb", () => expect(ascent(track(0, 3, 6, 9, 12))).toBe(12));
`,
        ),
      ),
      handoff({
        done: ["`ascent()` ignores changes under **5 m**", "The canal walk now shows 7 m instead of 412 m"],
        remaining: ["Give `descent` the same threshold when it is added"],
        decisions: ["A threshold, not smoothing: an average flattens real summits"],
        uncertain: ["Recalculate saved hikes? People's yearly totals would drop."],
      }),
    ],
  },
};

const eviction: Story = {
  id: ID.eviction,
  title: "The tile cache grows until the phone is full",
  type: "bug",
  priority: "P1",
  points: 3,
  labels: ["offline"],
  parent_id: ID.offline,
  sprint: "v2-beta",
  ageDays: 11,
  habit: "never-commits",
  description: "Nothing ever leaves `tiles-v1`. Error pages are cached too, and then shown as grey squares for ever.",
  acceptance: checklist(
    "The cache holds at most 4,000 tiles",
    "Failed responses are not cached",
    "Tiles of downloaded trails are never evicted",
  ),
  past: {
    agent: "claude-maps",
    status: "in_review",
    minutesAgo: 1130,
    steps: [
      log("`cache.keys()` lists entries in the order they were added, which is enough to drop the oldest."),
      commit(
        "Cap the tile cache",
        change("src/map/tile-cache.ts", '"tiles-v1";', '"tiles-v1";\nconst MAX_TILES = 4000;'),
        change(
          "src/map/tile-cache.ts",
          "  await cache.put(url, response.clone());",
          "  if (response.ok) {\n    await cache.put(url, response.clone());\n    void evict(cache);\n  }",
        ),
        add(
          "src/map/tile-cache.ts",
          "\nasync function evict(cache: Cache): Promise<void> {\n  const keys = await cache.keys();\n  await Promise.all(keys.slice(0, -MAX_TILES).map((key) => cache.delete(key)));\n}\n",
        ),
      ),
    ],
  },
};

const labels: Story = {
  id: ID.labels,
  title: "Make the map controls usable by keyboard",
  points: 2,
  labels: ["accessibility", "design"],
  sprint: "v2-beta",
  ageDays: 6,
  habit: "logs-hash",
  acceptance: checklist("Each control is a button with a name", "Focus is visible", "Targets are at least 44 px"),
  past: {
    agent: "codex-ui",
    status: "in_review",
    minutesAgo: 95,
    steps: [
      log("The controls are `<div>`s with click handlers: no focus, no role and no name."),
      commit(
        "Turn the map controls into buttons",
        change("src/map/Controls.tsx", '"controls">', '"controls" role="group" aria-label="Map">'),
        change(
          "src/map/Controls.tsx",
          "<div onClick={map.zoomIn}><Plus /></div>",
          '<button aria-label="Zoom in" onClick={map.zoomIn}><Plus /></button>',
        ),
        change(
          "src/map/Controls.tsx",
          "<div onClick={map.zoomOut}><Minus /></div>",
          '<button aria-label="Zoom out" onClick={map.zoomOut}><Minus /></button>',
        ),
        change(
          "src/map/Controls.tsx",
          "<div onClick={map.follow}><Locate /></div>",
          '<button aria-label="Follow my position" onClick={map.follow}><Locate /></button>',
        ),
        change(
          "src/map/controls.css",
          "32px;\n  height: 32px;\n  outline: none;",
          "44px;\n  height: 44px;\n}\n\n.controls > :focus-visible {\n  outline: 2px solid var(--accent);",
        ),
      ),
      handoff({
        done: ["Three real buttons, each with an `aria-label`", "A focus ring, and 44 px targets"],
        remaining: ["Move the labels into the locale files"],
      }),
    ],
  },
};

export const reviews = [ascent, eviction, labels];
