import hljs from "highlight.js/lib/common";

const MAX_LENGTH = 20_000;

export function highlightCode(blocks: Iterable<Element>): void {
  for (const block of blocks) {
    const language = block.className.replace("language-", "");
    const code = block.textContent ?? "";
    if (hljs.getLanguage(language) && code.length <= MAX_LENGTH) {
      block.innerHTML = hljs.highlight(code, { language }).value;
    }
  }
}
