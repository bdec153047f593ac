// Many copies against one base: a row for each, the worst first.

import { acceptedIDs } from "./accepted.js";
import { counted, find, make, reveal } from "./dom.js";
import { table } from "./results.js";
import { showProgress } from "./tasks.js";

/**
 * @typedef {object} Report
 * @property {string} exit_class
 * @property {{edits: number, unverified: number, suppressed_by_filter: number, filled: {id: string}[], accepted: {id: string}[]}} summary
 * @property {{edits: {id: string}[]}[]} differences
 * @property {{unverified: {id: string}[]}} base
 * @property {{unverified: {id: string}[]}} candidate
 */
/** @typedef {{file: File, report?: Report | undefined, error?: string}} Copy */
/** @typedef {(file: File, signal: AbortSignal, progress: () => void) => Promise<Blob>} Compare */

const holder = find("#copies", HTMLElement);
const worstFirst = ["error", "substantive", "waiting", "filled", "typographic", "cosmetic", "moved", "clean"];

/** @type {{copies: Copy[], compare: Compare, open: (file: File) => void, current?: File} | undefined} */
let list;

export function hasCopies() {
  return list !== undefined;
}

export function forgetCopies() {
  list = undefined;
  holder.hidden = true;
  holder.replaceChildren();
}

/**
 * @param {File[]} files
 * @param {Compare} compare
 * @param {(file: File) => void} open
 */
export function listCopies(files, compare, open) {
  list = { copies: files.map((file) => ({ file })), compare, open };
  drawCopies();
  reveal(holder);
}

/** @param {File} file The copy whose report is open. */
export function markCopy(file) {
  if (list) list.current = file;
  drawCopies();
}

/**
 * Says whether something of a report's has been accepted, or taken back, since it was made.
 * @param {Report} report
 */
function isOutdated({ summary, differences, base, candidate }) {
  const ids = new Set(acceptedIDs());
  const standing = [...differences.flatMap(({ edits }) => edits), ...summary.filled, ...base.unverified, ...candidate.unverified];
  return standing.some(({ id }) => ids.has(id)) || summary.accepted.some(({ id }) => !ids.has(id));
}

/**
 * Compares the copies that have no verdict, or an outdated one. A task that was cut short is so taken up by the next.
 * @param {AbortSignal} signal
 */
export async function compareCopies(signal) {
  if (!list) return;
  const { copies, compare } = list;
  drawCopies();
  const waiting = copies.filter((copy) => !copy.report && !copy.error);
  for (const [index, copy] of waiting.entries()) {
    const done = copies.length - waiting.length + index;
    try {
      const reply = await compare(copy.file, signal, () => showProgress(`Comparing copy ${done + 1} of ${copies.length}…`, done / copies.length));
      copy.report = JSON.parse(await reply.text());
    } catch (error) {
      signal.throwIfAborted();
      copy.error = error instanceof Error ? error.message : String(error);
    }
    drawCopies();
  }
}

/** @param {Copy} copy */
function verdictOf({ report, error }) {
  return error ? "error" : (report?.exit_class ?? "waiting");
}

/**
 * A verdict that a filter or an acceptance made milder says so.
 * @param {Copy} copy
 */
function standingOf(copy) {
  const [verdict, summary] = [verdictOf(copy), copy.report?.summary];
  if (!summary || verdict === "substantive") return verdict;
  if (summary.suppressed_by_filter > 0) return "filtered";
  return verdict === "clean" && summary.accepted.length > 0 ? "accepted" : verdict;
}

/** @param {Report} report */
function tally({ summary }) {
  const parts = [
    summary.edits > 0 && counted(summary.edits, "change"),
    summary.unverified > 0 && `${summary.unverified} to look at`,
    summary.filled.length > 0 && `${summary.filled.length} filled in`,
    summary.accepted.length > 0 && `${summary.accepted.length} accepted`,
    summary.suppressed_by_filter > 0 && `${summary.suppressed_by_filter} left out by a filter`,
  ];
  return parts.filter(Boolean).join(", ") || "The wording is the same";
}

/** Lists the copies. A verdict that is outdated is dropped first, so that it is never in sight. */
export function drawCopies() {
  if (!list) return;
  const { copies, open, current } = list;
  for (const copy of copies) if (copy.report && isOutdated(copy.report)) copy.report = undefined;
  const rank = (/** @type {Copy} */ copy) => 2 * worstFirst.indexOf(verdictOf(copy)) + (copy.report?.summary.edits ? 0 : 1);
  const sorted = [...copies].sort((a, b) => rank(a) - rank(b));
  const rows = table(`${copies.length} copies, the worst first`, ["Verdict", "Copy", "Found"], sorted, (copy) => {
    const name = make("button", "", copy.file.name);
    name.addEventListener("click", () => open(copy.file));
    if (copy.file === current) name.ariaCurrent = "true";
    return [make("span", `class ${standingOf(copy)}`, standingOf(copy)), name, copy.error ?? (copy.report ? tally(copy.report) : "")];
  });
  holder.replaceChildren(...rows);
}
