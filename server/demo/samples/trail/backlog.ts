import { handoff, result, type Story, shipped, tried } from "#server/demo/script.ts";
import { ID } from "./ids.ts";
import { controlStyles, controls, elevation, english, locales, tileCache } from "./source.ts";

const offline = { parent_id: ID.offline, labels: ["offline"] };
const recording = { parent_id: ID.recording, labels: ["gps"] };

export const backlog: Story[] = [
  {
    id: ID.offline,
    title: "Maps that work without a signal",
    type: "epic",
    priority: "P1",
    ageDays: 48,
    description: "Download a trail at home, then walk it in flight mode with the map, the route and your position.",
  },
  { id: ID.recording, title: "Record a hike and share it", type: "epic", ageDays: 52 },
  {
    ...offline,
    title: "Show how much space each saved trail takes",
    type: "feature",
    points: 3,
    ageDays: 14,
    sprint: "v2",
    dependsOn: [ID.download, ID.eviction],
  },
  {
    ...offline,
    title: "Resume a download after the app was closed",
    type: "feature",
    points: 5,
    ageDays: 10,
    sprint: "v2",
    dependsOn: [ID.download],
  },
  {
    ...recording,
    title: "Share a finished hike as a link",
    type: "feature",
    priority: "P3",
    points: 8,
    ageDays: 36,
    dependsOn: [ID.queue],
  },
  {
    ...recording,
    title: "Recording stops when the screen locks on iOS",
    type: "bug",
    priority: "P1",
    points: 8,
    ageDays: 26,
    dueInDays: 3,
    sprint: "v2-beta",
    description:
      "1. Start recording.\n2. Lock the phone and walk for five minutes.\n3. Unlock it.\n\nThe track is a straight line between the two ends.",
    past: {
      agent: "claude-maps",
      status: "open",
      minutesAgo: 210,
      steps: [
        tried("Playing silent audio to keep the page awake."),
        result("iOS still stops `watchPosition` when the screen locks."),
        handoff({
          done: ["Confirmed that a web app gets no position while the phone is locked"],
          uncertain: ["Keep the screen on while recording, or wrap the app in a native shell?"],
        }),
      ],
    },
  },
  {
    title: "Contour lines vanish in the dark theme",
    type: "bug",
    priority: "P3",
    points: 1,
    labels: ["design"],
    ageDays: 4,
  },
  {
    title: "Add avalanche warnings to winter routes",
    type: "feature",
    priority: "P4",
    points: 13,
    labels: ["idea"],
    ageDays: 41,
    deferDays: 60,
  },

  ...shipped("claude-maps", offline, [
    [48, 41, "feature", "Cache map tiles as they are viewed", "Tiles go into the Cache API on first sight.", tileCache],
    [39, 31, "task", "Serve the app shell from a service worker", "The app now opens in flight mode."],
    [23, 20, "bug", "The offline banner stayed after reconnecting", "It listens for `online` now."],
    [15, 8, "task", "Ask the browser for persistent storage", "It is requested at the first download, not at start."],
  ]),
  ...shipped("claude-maps", recording, [
    [52, 45, "feature", "Show distance and ascent while walking", "Both update with every fix.", elevation],
    [37, 29, "feature", "Pause and resume a recording", "A pause starts a new segment, so no line is drawn across it."],
    [18, 16, "bug", "The first GPS fix was kilometres away", "Fixes less accurate than 50 m are dropped."],
    [9, 3, "feature", "Draw the elevation profile of a hike", "Dragging along it moves a marker on the map."],
  ]),
  ...shipped("codex-ui", { labels: ["design"], habit: "tidy" }, [
    [
      50,
      46,
      "feature",
      "Add zoom and locate controls to the map",
      "They sit within reach of a thumb.",
      controls,
      controlStyles,
    ],
    [35, 33, "task", "Move all text into locale files", "English is the only locale so far.", english, locales],
    [28, 22, "feature", "Follow the system's dark theme", "Colours are tokens now."],
    [13, 11, "bug", "Long trail names overflowed their cards", "They wrap to two lines."],
    [3, 1, "chore", "Replace the icon font with SVG", "Icons no longer flash at start."],
  ]),
];
