import { emailOf } from "./checkout.ts";
import { applyEdit } from "./edits.ts";
import { daysAgo, idOf, momentsOf } from "./past.ts";
import { add, type Sample } from "./script.ts";

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** A sample's commits as input for `git fast-import`, which writes them all in one go, and the files they leave. */
export function gitHistory({ files: firstFiles, stories, agents: [founder = ""] }: Sample) {
  const first = {
    at: daysAgo(Math.max(...stories.map((story) => story.ageDays ?? 0)) + 1),
    agent: founder,
    message: "Set up the project",
    edits: Object.entries({ ...firstFiles, ".gitignore": ".todos/\n.td-lite/\n" }).map(([path, text]) =>
      add(path, text),
    ),
  };
  const later = stories.flatMap((story) =>
    momentsOf(story).flatMap(({ step, ...moment }) =>
      step.kind === "commit" ? [{ ...moment, message: `${step.message} (${idOf(story)})`, edits: step.edits }] : [],
    ),
  );

  const files = new Map<string, string>();
  let stream = "";
  for (const { at, agent, message, edits } of [first, ...later].sort((a, b) => +a.at - +b.at)) {
    stream += `commit refs/heads/main\ncommitter ${agent} <${emailOf(agent)}> ${Math.floor(+at / 1000)} +0000\n`;
    stream += data(`${message}\n`);
    for (const edit of edits) {
      const content = applyEdit(files.get(edit.path) ?? "", edit);
      files.set(edit.path, content);
      stream += `M 100644 inline ${edit.path}\n${data(content)}`;
    }
  }
  return { stream, files };
}
