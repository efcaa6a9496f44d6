import { MISLEADING } from "#shared/misleading.ts";
import type { FileDiff, Signal } from "#shared/review.ts";
import { isTrackerFile } from "./changes.ts";
import { linesWith } from "./patch.ts";

/** What a reviewer of an agent's work looks for first. These go by names and patterns, and judge nothing. */

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__|e2e)\/|[._-](tests?|spec)\.\w+$|(^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/;
/** These mark a test in any file. */
const TEST_ATTRIBUTE = /^\s*(#\[(\w+::)?test\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test|TestMethod)\b)/;
const TEST_FUNCTION = /^\s*(x?(it|test)(\.\w+)*[( ]|(async )?def test|func [Tt]est|(public )?function test)/;
/** `only` skips all the others. */
const SKIP =
  /\b(it|test|describe|suite)(\.\w+)?\.(skip|skipIf|only|todo|fixme)\b|^\s*x(it|test|describe)\b|\b(pytest\.(mark\.)?|unittest\.|self\.)(skip|xfail)|\bt\.Skip|#\[ignore|@(Disabled|Ignore)\b|\bSkip ?= ?"|\bmarkTestSkipped\b|\bXCTSkip/;

const BY_PATH: Array<[Signal, RegExp]> = [
  [
    "dependencies",
    /(^|\/)(package\.json|deno\.jsonc?|go\.(mod|sum)|Cargo\.toml|pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements[^/]*\.txt|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|libs\.versions\.toml|mix\.exs|pubspec\.yaml|Package\.swift|Podfile|\.gitmodules|\.npmrc)$|[.-]lock(b|\.json|\.yaml)?$|\.(gemspec|csproj)$/,
  ],
  [
    "ci",
    /(^|\/)(\.github\/(workflows|actions)|\.circleci|\.buildkite|\.ci|\.husky|\.githooks)\/|(^|\/)(Jenkinsfile|(\.gitlab-ci|\.travis|\.pre-commit-config|azure-pipelines|bitbucket-pipelines|lefthook)\.ya?ml)$/,
  ],
  [
    "instructions",
    /(^|\/)((CLAUDE|AGENTS|GEMINI)(\.\w+)?\.md|SKILL\.md|copilot-instructions\.md|\.mcp\.json|\.(cursor|windsurf|cline)rules)$|(^|\/)\.(claude|codex|cursor|gemini|agents|github\/instructions)\//,
  ],
];

export function signalsOf({ path, renamedFrom = path, change, hunks }: FileDiff): Signal[] {
  if (isTrackerFile(path)) return [];
  const [added, removed] = [linesWith("+", hunks), linesWith("-", hunks)];
  const isTestFile = TEST_FILE.test(renamedFrom);
  const isTest = (line: string) => TEST_ATTRIBUTE.test(line) || (isTestFile && TEST_FUNCTION.test(line));
  const isSkip = (line: string) => SKIP.test(line);
  const gained = (isOne: (line: string) => boolean) => added.filter(isOne).length - removed.filter(isOne).length;
  const isOutOfTests = isTestFile && (change === "deleted" || !TEST_FILE.test(path));
  const found: Array<[Signal, boolean]> = [
    ["tests-removed", isOutOfTests || gained(isTest) < 0],
    ["tests-skipped", (isTestFile || path.endsWith(".rs")) && gained(isSkip) > 0],
    ...BY_PATH.map(([signal, form]): [Signal, boolean] => [signal, form.test(path) || form.test(renamedFrom)]),
    ["misleading", [path, ...added].some((line) => line.replace(/^\ufeff|\r$/g, "").search(MISLEADING) >= 0)],
  ];
  return found.flatMap(([signal, applies]) => (applies ? signal : []));
}
