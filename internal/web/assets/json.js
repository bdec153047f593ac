const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]|[^\s{}[\]:,"]+/g;
const verbatimKeys = new Set(['"oldValue"', '"newValue"', '"id"']);

/**
 * Parses a reply, but gives the values echoed in it as their JSON text: JSON.parse would round big integers.
 * @param {string} reply
 * @returns {unknown}
 */
export function parseReply(reply) {
  let rewritten = "";
  let copied = 0;
  let previous = "";
  let start = -1;
  let depth = 0;
  for (const { 0: token, index } of reply.matchAll(tokens)) {
    const end = index + token.length;
    if (start < 0) {
      if (token === ":" && verbatimKeys.has(previous)) start = end;
      previous = token;
      continue;
    }
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (depth === 0) {
      rewritten += reply.slice(copied, start) + JSON.stringify(reply.slice(start, end).trim());
      copied = end;
      start = -1;
    }
  }
  return JSON.parse(rewritten + reply.slice(copied));
}
