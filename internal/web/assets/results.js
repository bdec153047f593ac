// The pieces that results about outputs are made of.

import { make } from "./dom.js";
import { codePoint } from "./json.js";

/** @typedef {Node | string} Content */

const maxRows = 1000;

/**
 * @param {boolean} match
 * @param {string} sentence
 */
export function verdict(match, sentence) {
  const heading = make("h2", "", make("span", "class", match ? "Match" : "Mismatch"), ` ${sentence}`);
  return make("header", `verdict ${match ? "clean" : "substantive"}`, heading);
}

/**
 * Makes a headed table, or nothing if there are no items.
 * @template T
 * @param {string} title
 * @param {string[]} columns
 * @param {T[] | undefined} items
 * @param {(item: T) => Content[]} cells
 * @returns {Node[]}
 */
export function table(title, columns, items, cells) {
  if (!items?.length) return [];
  const head = make("thead", "", make("tr", "", ...columns.map((column) => make("th", "", column))));
  const rows = items.slice(0, maxRows).map((item) => make("tr", "", ...cells(item).map((cell) => make("td", "", cell))));
  const heading = items.length > maxRows ? `${title} (the first ${maxRows})` : title;
  return [make("h3", "", heading), make("div", "scroller", make("table", "", head, make("tbody", "", ...rows)))];
}

// What leaves no ink, or passes for a plain space. Line ends and tabs are raw only between values.
const unseen = /(?![ \t\r\n])[\p{Cc}\p{Z}\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

/** @param {string} text */
export function spelled(text) {
  return text.replace(unseen, (character) => `<${codePoint(character)}>`);
}

/** @param {string | undefined} text JSON or a path; undefined where a side has no value. */
export function code(text) {
  return text === undefined ? make("em", "", "absent") : make("code", "", spelled(withPlainMarkup(text)));
}

/**
 * Undoes the escapes that a reply has for <, > and &, with which nobody could read a page.
 * @param {string} json
 */
function withPlainMarkup(json) {
  return json.replace(/\\(?:u00(3c|3e|26)|.)/g, (escape, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : escape));
}

/**
 * Marks each word that differs, if two long strings have as many, as when a page has a new token and a wrong price.
 * @param {string[]} texts
 * @returns {Node[] | undefined}
 */
function wordCells(texts) {
  const [long, mostWords] = [80, 5000];
  const [a = [], b = []] = texts.map((text) => text.match(/[\w-]+|[^\w-]+/g) ?? []);
  const differs = a.map((word, i) => word !== b[i]);
  const places = differs.filter(Boolean).length;
  if (texts.some((text) => text.length < long) || a.length !== b.length || a.length > mostWords || places < 2 || places > a.length / 4) return undefined;
  return [a, b].map((words) => make("code", "", ...words.map((word, i) => (differs[i] ? make("mark", "", spelled(word)) : spelled(word)))));
}

/**
 * Makes the cells of an old and a new value. Where two strings differ it marks the place, and names
 * the characters of a short one that may look like others, as a Cyrillic "а" or an "e" with its accent apart.
 * @param {string | undefined} old
 * @param {string | undefined} changed
 * @returns {Node[]}
 */
export function valueCells(old, changed) {
  if (!old?.startsWith('"') || !changed?.startsWith('"')) return [code(old), code(changed)];
  const short = 6;
  const [oldText, newText] = [withPlainMarkup(old), withPlainMarkup(changed)];
  const byWord = wordCells([oldText, newText]);
  if (byWord) return byWord;
  const [a, b] = [[...oldText], [...newText]];
  const shared = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shared && a[head] === b[head]) head++;
  while (head + tail < shared && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [a, b].map((characters, side) => {
    const part = (/** @type {number} */ from, /** @type {number} */ to) => spelled(characters.slice(from, to).join(""));
    const end = characters.length - tail;
    const own = characters.slice(head, end);
    const cell = make("code", "", part(0, head));
    if (own.length) cell.append(make("mark", "", part(head, end).replace(/^ +| +$/g, (spaces) => "␣".repeat(spaces.length))));
    cell.append(part(end, characters.length));
    const others = new Set((side ? a : b).slice(head, -tail || undefined));
    const foreign = [...new Set(own)].filter((character) => character > "~" && !others.has(character) && spelled(character) === character);
    if (foreign.length && foreign.length <= short) cell.append(make("small", "", ` ${foreign.map(codePoint).join(" ")}`));
    return cell;
  });
}

/** @param {string[] | undefined} warnings */
export function warningList(warnings) {
  return (warnings ?? []).map((warning) => make("p", "caution", spelled(warning)));
}

/** @param {boolean | undefined} truncated */
export function cutNotice(truncated) {
  return truncated ? [make("p", "", "The lists were cut short. The counts are whole.")] : [];
}
