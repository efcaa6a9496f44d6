export function cut(text: string, length: number): string {
  // The cut may fall inside a surrogate pair.
  return text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}/gu, "")}…` : text;
}
