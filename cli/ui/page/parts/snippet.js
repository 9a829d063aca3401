// A passage that was cut out of a longer text, and so cannot be rendered as a whole.

import { html } from "../vendor/preact.js";

/**
 * Marks the query's longer words in a text.
 * @param {string} text
 * @param {string} query
 */
function marked(text, query) {
  const words = query.match(/[\p{L}\p{N}]{4,}|[^\p{ASCII}\s\p{P}]{2,}/gu);
  return words ? text.split(new RegExp(`(${words.join("|")})`, "iu")).map((part, i) => (i % 2 ? html`<mark>${part}</mark>` : part)) : text;
}

/**
 * Of Markdown it renders only code and bold words, and makes no HTML of the text to do so.
 * @param {{text: string, query?: string, isMarkdown?: boolean}} props
 */
export function Snippet({ text, query = "", isMarkdown }) {
  if (!isMarkdown) return marked(text, query);
  return text.split(/((?<!`)`[^`]+`(?!`)|\*\*\w[^*`]*\*\*)/).map((part, i) => {
    if (i % 2 === 0) return marked(part, query);
    return part.startsWith("`") ? html`<code>${marked(part.slice(1, -1), query)}</code>` : html`<b>${marked(part.slice(2, -2), query)}</b>`;
  });
}
