import {
  add,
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

export const work: Story[] = [
  {
    id: ID.download,
    title: "Download the tiles along a trail",
    type: "feature",
    priority: "P1",
    points: 8,
    labels: ["offline"],
    parent_id: ID.offline,
    sprint: "v2-beta",
    ageDays: 20,
    dueInDays: 5,
    acceptance: checklist("The whole route is covered at zoom 12 to 15", "A day's walk takes under 50 MB"),
    past: {
      agent: "claude-maps",
      status: "in_progress",
      minutesAgo: 3,
      steps: [
        tried("Downloading the trail's bounding box."),
        result("A diagonal 30 km route needs ten times the tiles that it touches."),
      ],
    },
    steps: [
      decision("Download a corridor: the tile under each point, and its eight neighbours."),
      commit(
        "List the tiles in a corridor along the route",
        add(
          "src/map/corridor.ts",
          `import type { Point } from "../track/elevation";

export function corridor(route: Point[], zoom: number): Set<string> {
  const tiles = new Set<string>();
  for (const { lat, lon } of route) {
    const x = Math.floor(((lon + 180) / 360) * 2 ** zoom);
    const y = Math.floor(((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * 2 ** zoom);
    for (const dx of [-1, 0, 1]) for (const dy of [-1, 0, 1]) tiles.add(\`\${zoom}/\${x + dx}/\${y + dy}\`);
  }
  return tiles;
}
`,
        ),
      ),
      log("The 30 km route is down to 310 tiles."),
      hypothesis("Routes drawn with few points will have holes between them."),
      result("They do, at zoom 15, wherever two points are more than 2 km apart."),
      handoff({
        done: ["`corridor()` lists the tiles within one tile of the route"],
        remaining: ["Add points along long straight segments"],
        uncertain: ["Download over mobile data, or wait for Wi-Fi?"],
      }),
    ],
  },
  {
    title: "Export a recorded hike as GPX",
    type: "feature",
    points: 3,
    labels: ["gps"],
    parent_id: ID.recording,
    sprint: "v2-beta",
    ageDays: 12,
    habit: "tidy",
    past: {
      agent: "codex-ui",
      status: "in_progress",
      minutesAgo: 6,
      steps: [log("Read the GPX 1.1 schema: one `<trkseg>` for each stretch between pauses.")],
    },
    steps: [
      decision("Write the XML by hand. It is three elements, and all their values are numbers or times."),
      commit(
        "Write a track segment as GPX",
        add(
          "src/track/gpx.ts",
          `import type { Point } from "./elevation";

const point = ({ lat, lon, altitude, time }: Point) =>
  \`<trkpt lat="\${lat}" lon="\${lon}"><ele>\${altitude}</ele><time>\${new Date(time).toISOString()}</time></trkpt>\`;

export const segment = (points: Point[]) => \`<trkseg>\${points.map(point).join("")}</trkseg>\`;
`,
        ),
      ),
      log("An exported hike validates against the schema."),
      handoff({
        done: ["`segment()` writes points with height and time"],
        remaining: ["An Export button on the hike's page"],
      }),
    ],
  },
  {
    id: ID.queue,
    title: "Queue hikes recorded offline for upload",
    type: "feature",
    points: 5,
    labels: ["offline", "gps"],
    parent_id: ID.offline,
    sprint: "v2-beta",
    ageDays: 17,
    past: {
      agent: "gemini-sync",
      status: "in_progress",
      minutesAgo: 140,
      steps: [
        tried("The Background Sync API."),
        result("Safari does not have it."),
        log("Looking at a queue in IndexedDB instead."),
      ],
    },
    steps: [
      log("Taking this over. The log rules out Background Sync, so the queue drains on `online`."),
      commit(
        "Upload waiting hikes on reconnecting",
        add(
          "src/track/outbox.ts",
          'import { outbox, upload } from "../storage";\n\naddEventListener("online", async () => {\n  for (const hike of await outbox.all()) {\n    await upload(hike);\n    await outbox.delete(hike.id);\n  }\n});\n',
        ),
      ),
      handoff({
        done: ["Waiting hikes upload when the connection returns"],
        remaining: ["Drain the queue at start too"],
      }),
    ],
  },
];

const WORDS = {
  de: ["Wanderweg", "Entfernung", "Herunterladen"],
  fr: ["Sentier", "Distance", "Télécharger"],
  ja: ["登山道", "距離", "ダウンロード"],
  es: ["Sendero", "Distancia", "Descargar"],
  sv: ["Led", "Sträcka", "Ladda ner"],
  it: ["Sentiero", "Distanza", "Scarica"],
  pl: ["Szlak", "Dystans", "Pobierz"],
  pt: ["Trilho", "Distância", "Transferir"],
  nl: ["Wandelpad", "Afstand", "Downloaden"],
  fi: ["Reitti", "Matka", "Lataa"],
};

export const routines = Object.entries(WORDS).map(([code, [trail, distance, download = ""]]): Story => {
  const language = new Intl.DisplayNames("en", { type: "language" }).of(code);
  const tight = download.length > 9;
  return {
    title: `Translate the trail card into ${language}`,
    labels: ["i18n"],
    description: `Phones set to \`${code}\` still get the card in English.`,
    acceptance: checklist("No English is left on the card", "Nothing is cut off at 320 px"),
    steps: [
      log(`Collected the card's three strings for ${language}.`),
      commit(
        `Add ${language}`,
        add(`src/locales/${code}.json`, `${JSON.stringify({ trail, distance, download }, null, 2)}\n`),
      ),
      tried(`The ${language} card at 320 px.`),
      result(tight ? `“${download}” only just fits its button.` : "Everything fits."),
      ...(tight
        ? [
            handoff({
              done: [`${language} is added`],
              uncertain: [`Show an icon instead of “${download}” on small screens?`],
            }),
          ]
        : []),
    ],
  };
});
