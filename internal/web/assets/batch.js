import { counted, find, make, onSubmit, reveal } from "./dom.js";
import { acceptDrops, choose, read } from "./files.js";
import { parseReply } from "./json.js";
import { code, cutNotice, table, verdict } from "./results.js";
import { post } from "./server.js";
import { cancel, run } from "./tasks.js";

/**
 * @typedef {{line: number, id?: string, oldValue?: string, newValue?: string}} Example
 * @typedef {object} Summary
 * @property {boolean} match
 * @property {number} total
 * @property {number} matched
 * @property {number} mismatched
 * @property {number} invalid
 * @property {{path: string, count: number, example: Example}[]} [paths]
 * @property {{path: string, count: number}[]} [noise]
 * @property {{line: number, error: string}[]} [errors]
 * @property {object} [suggestedOptions]
 * @property {boolean} [truncated]
 */

const pairs = find("#pairs", HTMLInputElement);
const result = find("#batch-result", HTMLElement);

/** @param {AbortSignal} signal */
async function summarise(signal) {
  result.hidden = true;
  const file = pairs.files?.[0];
  if (!file) throw new Error("Choose a file of pairs.");
  const [first, second] = await read(file, 2);
  const gzipped = first === 0x1f && second === 0x8b;
  const headers = { "Content-Type": "application/x-ndjson", ...(gzipped && { "Content-Encoding": "gzip" }) };
  const text = await (await post("mcp/compare/batch", file, signal, headers)).text();
  signal.throwIfAborted();
  result.replaceChildren(...describe(/** @type {Summary} */ (parseReply(text))));
  reveal(result);
}

/** @param {Summary} summary */
function describe(summary) {
  const { total, matched, mismatched, invalid } = summary;
  const number = (/** @type {number} */ value) => value.toLocaleString("en");
  const counts = `${counted(total, "pair")}: ${number(matched)} matched, ${number(mismatched)} mismatched, ${number(invalid)} invalid.`;
  return [
    verdict(summary.match, counts),
    ...table("Paths that differ", ["Path", "Pairs", "Example", "Old", "New"], summary.paths, ({ path, count, example }) => [
      code(path),
      number(count),
      `line ${example.line}${example.id === undefined ? "" : `, id ${example.id}`}`,
      code(example.oldValue),
      code(example.newValue),
    ]),
    ...table("Noise, not counted", ["Path", "Pairs"], summary.noise, ({ path, count }) => [code(path), number(count)]),
    ...suggestion(summary.suggestedOptions ?? {}),
    ...table("Invalid lines", ["Line", "Error"], summary.errors, ({ line, error }) => [String(line), error]),
    ...cutNotice(summary.truncated),
  ];
}

/** @param {object} options */
function suggestion(options) {
  if (Object.keys(options).length === 0) return [];
  const text = JSON.stringify(options, null, 2);
  const shown = make("pre", "", text);
  const button = make("button", "", "Copy options");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // Browsers lend the clipboard only to pages on HTTPS or loopback.
      getSelection()?.selectAllChildren(shown);
      button.textContent = "Selected: now copy it";
    }
  });
  return [make("h3", "", "Suggested options, which explain the noise"), button, shown];
}

export function setUpBatch() {
  acceptDrops(pairs, (files) => choose(pairs, files[0]));
  onSubmit("#batch-form", () => run(summarise));
  pairs.addEventListener("change", () => {
    cancel();
    result.hidden = true;
  });
}
