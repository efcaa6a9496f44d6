import type { Mention } from "./mentions.ts";
import { isLabel, type Passage } from "./outline.ts";

/** Tells from a path, and the words around it, that its writer does not claim that it exists. */

const BLANK_TO_FILL = /path\/to\/|XX|NNN|YYYY|\.{3}|(^|[/._-])(x{3,}|your|placeholder)([/._-]|$)/;
const STOCK_NAME =
  /(^|\/)(foo|bar|baz|x|xyz|example|feature|file-?name|name|(feature|component|module|package|service|skill|new)[-_](name|feature))([/.]|$)/i;
const STOCK_PREFIX = /(^|\/)(My|Your|Foo|Some|Example|Xxx|my|your|foo|some)[A-Z_-]|Name(Here)?[/.]/;

const anyOf = (...phrases: string[]) => new RegExp(`(?<![\\w-])(${phrases.join("|")})(?![\\w-])`, "i");

/** Before the path: an example, something to be made, something that was, or something not to do. */
const BEFORE = anyOf(
  "e\\.?g|examples?|for instance|such as|like|suppose|naming|ejemplo|exempl[eo]|beispiel",
  "creat(e|es|ing)|add (a|an|to)|generates?|writes|produces?|outputs?|planned|proposed|todo",
  "(writ(e|ten)|sav(e|es|ed)|emit(s|ted)?|cop(y|ies|ied)|extract|move|rename) .{0,60}(to|into|as|under)",
  "(remov|delet|retir|dropp)ed|eliminad[oa]s?|formerly|previously|used to|(moved|renamed) from|replaces",
  "there (is|are) no|(not|never|don't) (use|put|add|have)|instead of|rather than",
);
/** Anywhere in its sentence: it may be absent, is known to be, or is in another project. */
const AROUND = anyOf(
  "optional(ly)?|(if|when) .{0,40}(exists?|present|available|missing|absent)|only while",
  "(git-?)?ignored|untracked|not committed|not in this repo|not yet|to be (created|written|added)",
  "(is|are|was|were|been|be|now) (auto-?)?(created|generated|written|removed|deleted|renamed|moved|replaced|gone)",
  "no longer|(not|doesn't|don't|never) exist",
  "upstream|(that|other|another|separate|sibling|their) (repo|repository|project)",
);
/** Chinese, Japanese and Korean have no word boundaries: example, create, delete. */
const AROUND_CJK = /例|创建|新建|作成|删除|削除|廃止|예시|예:|생성|삭제/;
const NEGATED = /\b(no|not|never|new|any|instead)\W*$/i;
const NOTE_AFTER = /^\S+\s*[(—–-]+\s*(new|create|planned|todo|generated|removed|deleted)\b/i;
const IN_ANOTHER_FOLDER = /^\S+ (in|under|inside) `[^`\s]+\/`/;
const HEADING = /\b(examples?|naming|planned|proposed|removed|to create)\b/i;
const FURTHEST = 300;

/** Links and imports are written to be followed, so a name that merely sounds made up does not excuse them. */
export function isPlaceholder({ form, written }: Mention): boolean {
  return BLANK_TO_FILL.test(written) || (form === "path" && (STOCK_NAME.test(written) || STOCK_PREFIX.test(written)));
}

/** Code, links' targets and paths say nothing about the sentence that holds them. */
const prose = (text: string) => text.replace(/`[^`]*`|\]\([^)]*\)|\S+\/\S+/g, " ").replace(/[\s*]+/g, " ");
const sentences = (text: string) => text.split(/(?<!\be\.g|\bi\.e)[.!?]\s+(?=[A-Z*`[])/);
const lastSentence = (text: string) => sentences(text.slice(-FURTHEST)).at(-1) ?? "";

/** The line that opens a list, or a table's header. */
const introduction = (introducedBy: Passage | null) =>
  introducedBy && (isLabel(introducedBy) || introducedBy.text.includes(" | ")) ? lastSentence(introducedBy.text) : "";

export function mayBeAbsent({ passage, offset }: Mention): boolean {
  const before = `${introduction(passage.introducedBy)} ${lastSentence(passage.text.slice(0, offset + 1)).slice(0, -1)}`;
  const after = sentences(passage.text.slice(offset, offset + FURTHEST))[0] ?? "";
  return (
    NEGATED.test(before) ||
    BEFORE.test(prose(before)) ||
    NOTE_AFTER.test(after) ||
    [AROUND, AROUND_CJK].some((phrases) => phrases.test(prose(before + after))) ||
    IN_ANOTHER_FOLDER.test(after) ||
    before.includes("github.com/") ||
    HEADING.test(passage.heading?.text ?? "")
  );
}
