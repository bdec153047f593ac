// The pieces that results about outputs are made of.

import { make } from "./dom.js";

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

/** @param {string | undefined} text JSON or a path; undefined where a side has no value. */
export function code(text) {
  return text === undefined ? make("em", "", "absent") : make("code", "", text);
}

/** @param {boolean | undefined} truncated */
export function cutNotice(truncated) {
  return truncated ? [make("p", "", "The lists were cut short. The counts are whole.")] : [];
}
