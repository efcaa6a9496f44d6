import { add } from "#server/demo/script.ts";

export const elevation = add(
  "src/track/elevation.ts",
  `export interface Point {
  lat: number;
  lon: number;
  altitude: number;
  time: number;
}

/** Metres climbed along a track. */
export function ascent(points: Point[]): number {
  let total = 0;
  for (let index = 1; index < points.length; index++) {
    total += Math.max(0, points[index].altitude - points[index - 1].altitude);
  }
  return Math.round(total);
}
`,
);

export const tileCache = add(
  "src/map/tile-cache.ts",
  `const CACHE = "tiles-v1";

export async function loadTile(url: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(url);
  if (cached) return cached;

  const response = await fetch(url);
  await cache.put(url, response.clone());
  return response;
}
`,
);

export const controls = add(
  "src/map/Controls.tsx",
  `import { Locate, Minus, Plus } from "../icons";
import { useMap } from "./use-map";

export function Controls() {
  const map = useMap();
  return (
    <div className="controls">
      <div onClick={map.zoomIn}><Plus /></div>
      <div onClick={map.zoomOut}><Minus /></div>
      <div onClick={map.follow}><Locate /></div>
    </div>
  );
}
`,
);

export const controlStyles = add(
  "src/map/controls.css",
  ".controls > * {\n  width: 32px;\n  height: 32px;\n  outline: none;\n}\n",
);

export const locales = add("src/locales/index.ts", 'export const locales = import.meta.glob("./*.json");\n');
export const english = add(
  "src/locales/en.json",
  '{\n  "trail": "Trail",\n  "distance": "Distance",\n  "download": "Download"\n}\n',
);
