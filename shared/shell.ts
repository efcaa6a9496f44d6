export const singleQuoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** One word of a command that the user will paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./:@=+-]+$/.test(text) ? text : singleQuoted(text);
}
