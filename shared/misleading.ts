/** Characters that show as nothing or as another, or that reorder what is around them. */

/** A tab is ordinary, and so is what joins the parts of an emoji. */
const INVISIBLE =
  /(?!\t|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d|(?<=\p{Extended_Pictographic})\ufe0f| )[\p{Cc}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Cyrillic and Greek letters that pass for Latin ones, inside a Latin word. `\n` before one begins no such word. */
const TWIN = "[аеорсухіјѕАВЕКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ]";
const LOOKALIKE = String.raw`(?<=(?<!\\)[A-Za-z])${TWIN}|${TWIN}(?=[A-Za-z])`;

export const MISLEADING = new RegExp(`${INVISIBLE.source}|${LOOKALIKE}`, "gu");

export const codePointOf = (character: string) =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

export const spellOut = (text: string) => text.replace(MISLEADING, (found) => `<${codePointOf(found)}>`);
