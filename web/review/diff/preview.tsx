import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { FileDiff, FileSide } from "#shared/review.ts";
import { blobQuery } from "#web/issue/code-queries.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { useScreen } from "#web/review/screen-state.ts";
import { Failure } from "#web/ui/notice.tsx";
import { hasLines } from "./lines.ts";

/** Files as they look, where lines do not show that. */

const IMAGE_TYPES: Record<string, string> = {
  png: "png",
  jpg: "jpeg",
  jpeg: "jpeg",
  gif: "gif",
  webp: "webp",
  avif: "avif",
  bmp: "bmp",
  ico: "x-icon",
  svg: "svg+xml",
};

const isFile = (side: FileSide | undefined): side is FileSide => side?.mode.startsWith("100") ?? false;

export const imageTypeOf = ({ path, withheld }: FileDiff) =>
  withheld === "too-large" ? undefined : IMAGE_TYPES[/\.(\w{3,4})$/.exec(path.toLowerCase())?.[1] ?? ""];

export const isMarkdown = (file: FileDiff) =>
  /\.(md|mdx|markdown)$/i.test(file.path) && isFile(file.after) && hasLines(file);

/** An `img` runs no script and fetches nothing, even for SVG. */
function Image({ title, type, side }: { title: string; type: string; side: FileSide }) {
  const { data, error } = useQuery(blobQuery(useScreen().issue, side.hash, "base64"));
  const [about, setAbout] = useState("");
  return (
    <figure className="flex min-w-0 flex-1 flex-col items-center gap-1">
      <figcaption className="text-muted text-xs">{[title, about].filter(Boolean).join(", ")}</figcaption>
      <Failure error={error} />
      {typeof data === "string" && (
        <img
          alt={title}
          src={`data:image/${type};base64,${data}`}
          className="diff-image max-h-96 max-w-full border"
          onLoad={({ currentTarget: image }) => setAbout(`${image.naturalWidth} × ${image.naturalHeight}`)}
          onError={() => setAbout("not an image that the browser can read")}
        />
      )}
    </figure>
  );
}

export function Images({ file: { before, after }, type }: { file: FileDiff; type: string }) {
  return (
    <div className="flex gap-3 p-3">
      {isFile(before) && before.hash !== after?.hash && (
        <Image key={before.hash} title="Before" type={type} side={before} />
      )}
      {isFile(after) && <Image key={after.hash} title="After" type={type} side={after} />}
    </div>
  );
}

export function Rendered({ text }: { text: string }) {
  return <Markdown text={text} project={useScreen().issue.project} breaks={false} className="p-4" />;
}
