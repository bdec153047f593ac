const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]|[^\s{}[\]:,"]+/g;
const verbatimKeys = new Set(['"oldValue"', '"newValue"', '"id"', '"suggestedOptions"']);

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

// The longest beginnings of a string and of any other value that are still JSON. A whole one has the group "whole".
const stringStart = /"(?:[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*(?<whole>")?/y;
const scalar = /(?<whole>true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)/y;
const space = /[ \t\r\n]*/y;

/**
 * Finds where a text stops being JSON. Browsers word that differently, and leave the place out for some faults.
 * @param {string} text
 * @returns {{at: number, expected: string} | undefined}
 */
function firstFault(text) {
  let at = 0;
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return Boolean(match?.groups?.whole);
  };
  const takeSign = (/** @type {string | undefined} */ sign) => {
    take(space);
    if (sign === undefined || text[at] !== sign) return false;
    at++;
    take(space);
    return true;
  };
  const inString = "a closing quote, a plain character or a valid escape";
  /** @type {string[]} */
  const closers = [];
  for (;;) {
    take(space);
    if (closers.at(-1) === "}") {
      if (text[at] !== '"') return { at, expected: "a name in double quotes" };
      if (!take(stringStart)) return { at, expected: inString };
      if (!takeSign(":")) return { at, expected: "a colon" };
    }
    const closer = takeSign("{") ? "}" : takeSign("[") ? "]" : undefined;
    if (closer && !takeSign(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && text[at] === '"') {
      if (!take(stringStart)) return { at, expected: inString };
    } else if (!closer && !take(scalar)) return { at, expected: "a value" };
    while (takeSign(closers.at(-1))) closers.pop();
    if (closers.length === 0) return at < text.length ? { at, expected: "the end of the text" } : undefined;
    if (!takeSign(",")) return { at, expected: `a comma or ${closers.at(-1)}` };
  }
}

/**
 * Returns the JSON in a box, or "" if it is blank. At a fault it puts the cursor there, and throws.
 * @param {HTMLTextAreaElement} box
 * @param {string} name
 */
export function jsonIn(box, name) {
  const text = box.value.replace(/^\uFEFF/, " ");
  if (!text.trim()) return "";
  const fault = firstFault(text);
  if (!fault) return text;
  box.closest("details")?.setAttribute("open", "");
  box.focus();
  box.setSelectionRange(fault.at, fault.at + 1);
  const lines = text.slice(0, fault.at).split("\n");
  const [next] = text.slice(fault.at, fault.at + 2);
  const found = next === undefined ? "the end of the text" : /[!-~]/.test(next) ? next : codePoint(next);
  throw new Error(`${name} is not JSON: line ${lines.length}, column ${[...(lines.at(-1) ?? "")].length + 1}: expected ${fault.expected}, found ${found}`);
}

/** @param {string} character */
export function codePoint(character) {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/**
 * Lays options out with one selector or rule on each line, and their numbers as written.
 * @param {string} options
 */
export function layOut(options) {
  /** @type {boolean[]} For each open bracket, whether it holds a part on each line. Nothing inside a list does. */
  const open = [];
  let text = "";
  let lists = 0;
  const newLine = () => `\n${"  ".repeat(open.length)}`;
  for (const [token] of options.matchAll(tokens)) {
    if (token === "{" || token === "[") {
      open.push(lists === 0);
      if (token === "[") lists++;
      text += token + (open.at(-1) ? newLine() : "");
    } else if (token === "}" || token === "]") {
      if (token === "]") lists--;
      text += (open.pop() ? newLine() : "") + token;
    } else if (token === ",") text += open.at(-1) ? `,${newLine()}` : ", ";
    else text += token === ":" ? ": " : token;
  }
  return text;
}
