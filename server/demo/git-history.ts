import { emailOf } from "./checkout.ts";
import { applyEdit } from "./edits.ts";
import { branchOf, commitsAtOnce, type Draft, subjectOf, together } from "./habits.ts";
import { daysAgo, idOf, MINUTES_PER_STEP, momentsOf } from "./past.ts";
import { add, MINUTES_PER_DAY, type Sample, type Story } from "./script.ts";

/** A draft of the past, or a commit. */
export interface Written extends Draft {
  story?: Story;
  at: Date;
  agent: string;
}

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
const byTime = (a: Written, b: Written) => +a.at - +b.at;

/** What the agents' habits made of the code that they wrote. */
function commitsOf(stories: Story[]) {
  const written = stories.flatMap((story) =>
    momentsOf(story).flatMap(({ step, ...moment }) => (step.kind === "commit" ? [{ ...moment, ...step, story }] : [])),
  );
  const commits: Written[] = written.filter(({ story }) => commitsAtOnce(story.habit));
  let uncommitted = written.filter(({ story }) => !commitsAtOnce(story.habit)).sort(byTime);
  for (const { habit, past } of stories) {
    if (habit !== "commits-late" || !past) continue;
    const at = daysAgo((past.minutesAgo - MINUTES_PER_STEP) / MINUTES_PER_DAY);
    const swept = uncommitted.filter((draft) => draft.agent === past.agent && draft.at < at);
    uncommitted = uncommitted.filter((draft) => !swept.includes(draft));
    commits.push({ at, agent: past.agent, ...together(swept) });
  }
  return { commits: commits.sort(byTime), uncommitted };
}

/** A sample's commits as input for `git fast-import`, which writes them all in one go and prints their hashes. */
export function gitHistory({ files: firstFiles, stories, agents: [founder = ""] }: Sample) {
  const first: Written = {
    at: daysAgo(Math.max(...stories.map((story) => story.ageDays ?? 0)) + 1),
    agent: founder,
    message: "Set up the project",
    edits: Object.entries({ ...firstFiles, ".gitignore": ".todos/\n.td-lite/\n" }).map(([path, text]) =>
      add(path, text),
    ),
  };
  const { commits: later, uncommitted } = commitsOf(stories);
  const commits = [first, ...later];

  const files = new Map<string, string>();
  const branches = new Map([["main", files]]);
  let stream = "";
  for (const [index, { at, agent, message, edits, story }] of commits.entries()) {
    const branch = story?.habit === "worktree" ? branchOf(idOf(story)) : "main";
    stream += `commit refs/heads/${branch}\nmark :${index + 1}\n`;
    stream += `committer ${agent} <${emailOf(agent)}> ${Math.floor(+at / 1000)} +0000\n`;
    stream += data(`${story ? subjectOf(message, idOf(story), story.habit) : message}\n`);
    if (!branches.has(branch)) stream += "from refs/heads/main\n";
    const tree = branches.getOrInsertComputed(branch, () => new Map(files));
    for (const edit of edits) {
      const content = applyEdit(tree.get(edit.path) ?? "", edit);
      tree.set(edit.path, content);
      stream += `M 100644 inline ${edit.path}\n${data(content)}`;
    }
    stream += `\nget-mark :${index + 1}\n`;
  }
  return { stream, files, commits, uncommitted };
}
