import { counted, find, make, onSubmit, reveal } from "./dom.js";
import { acceptDrops, choose, read, save } from "./files.js";
import { jsonIn, layOut, parseReply } from "./json.js";
import { code, cutNotice, spelled, table, valueCells, verdict, warningList } from "./results.js";
import { post } from "./server.js";
import { cancel, run } from "./tasks.js";

/**
 * @typedef {{line: number, id?: string, oldValue?: string, newValue?: string}} Example
 * @typedef {{path: string, count: number, example: Example}} Path
 * @typedef {object} Summary
 * @property {boolean} match
 * @property {number} total
 * @property {number} matched
 * @property {number} mismatched
 * @property {number} invalid
 * @property {Path[]} paths
 * @property {{group: string, total: number, mismatched: number, paths: Path[]}[]} [groups]
 * @property {{path: string, count: number}[]} noise
 * @property {{line: number, error: string}[]} errors
 * @property {string} suggestedOptions As JSON.
 * @property {boolean} [truncated]
 * @property {string[]} [warnings]
 */

const pairs = find("#pairs", HTMLInputElement);
const optionsBox = find("#batch-options", HTMLTextAreaElement);
const result = find("#batch-result", HTMLElement);

const layout = 'A batch has one {"oldOutput": …, "newOutput": …} on each line.';
const number = (/** @type {number} */ value) => value.toLocaleString("en");

/**
 * Refuses a file that is plainly no batch, before it is sent.
 * @param {File} file
 */
async function checkStart(file) {
  const start = String.fromCharCode(...(await read(file, 1024)));
  if (/^(\x1f\x8b|\xff\xfe|\xfe\xff)/.test(start)) return; // gzip and UTF-16 are for the server to read
  if (file.type.startsWith("image/") || /^(\x89PNG|\xff\xd8\xff|GIF8)/.test(start)) throw new Error(`${file.name} is a picture. ${layout}`);
  if (/^%PDF|\0/.test(start)) throw new Error(`${file.name} is not text. ${layout}`);
  if (/^(\xef\xbb\xbf)?\s*\[/.test(start)) throw new Error(`${file.name} is a JSON array. ${layout} jq -c '.[]' turns one into the other.`);
}

/** @param {AbortSignal} signal */
async function summarise(signal) {
  result.hidden = true;
  const file = pairs.files?.[0];
  if (!file) throw new Error("Choose a file of pairs.");
  const form = new FormData();
  form.append("options", jsonIn(optionsBox, "The options box"));
  form.append("pairs", file);
  await checkStart(file);
  const summary = /** @type {Summary} */ (parseReply(await (await post("mcp/compare/batch", form, signal)).text()));
  signal.throwIfAborted();
  const [first] = summary.errors;
  if (summary.total === 0) throw new Error(`${file.name} is empty: it has no pairs. ${layout}`);
  if (first && summary.invalid === summary.total) throw new Error(`No line of ${file.name} can be compared. Line ${first.line}: ${first.error}`);
  result.replaceChildren(...describe(summary));
  reveal(result);
}

/** @param {Summary} summary */
function describe(summary) {
  const { total, matched, mismatched, invalid } = summary;
  const counts = `${counted(total, "pair")}: ${number(matched)} matched, ${number(mismatched)} mismatched, ${number(invalid)} invalid.`;
  return [
    verdict(summary.match, counts),
    ...warningList(summary.warnings),
    ...table("Groups", ["Group", "Pairs", "Mismatched", "Paths that differ"], summary.groups, (group) => [
      group.group ? spelled(group.group) : make("em", "", "no group"),
      number(group.total),
      group.mismatched ? make("strong", "", number(group.mismatched)) : "0",
      make("div", "", ...group.paths.map(({ path, count }) => make("div", "", code(path), ` × ${number(count)}`))),
    ]),
    ...table("Paths that differ", ["Path", "Pairs", "Example", "Old", "New"], summary.paths, ({ path, count, example }) => [
      code(path),
      number(count),
      `line ${example.line}${example.id === undefined ? "" : `, id ${spelled(example.id)}`}`,
      ...valueCells(example.oldValue, example.newValue),
    ]),
    ...table("Noise, not counted", ["Path", "Pairs"], summary.noise, ({ path, count }) => [code(path), number(count)]),
    ...suggestion(summary.suggestedOptions),
    ...table("Invalid lines", ["Line", "Error"], summary.errors, ({ line, error }) => [String(line), error]),
    ...cutNotice(summary.truncated),
  ];
}

/**
 * Offers options, unless they are the ones in force.
 * @param {string} options
 */
function suggestion(options) {
  const text = layOut(options);
  if (options === "{}" || text === layOut(optionsBox.value)) return [];
  const apply = make("button", "primary", "Apply and run again");
  apply.id = "apply-options";
  apply.addEventListener("click", () => {
    optionsBox.value = text;
    optionsBox.closest("details")?.setAttribute("open", "");
    run(summarise);
  });
  const download = make("button", "", "Save as options.json");
  download.addEventListener("click", () => save(new Blob([`${text}\n`], { type: "application/json" }), "options.json"));
  return [make("h3", "", "Suggested options, which explain the noise"), make("div", "actions", apply, download), make("pre", "", spelled(text))];
}

export function setUpBatch() {
  acceptDrops(pairs, (files) => choose(pairs, files[0]));
  onSubmit("#batch-form", () => run(summarise));
  const forget = () => {
    cancel();
    result.hidden = true;
  };
  pairs.addEventListener("change", forget);
  optionsBox.addEventListener("input", forget);
}
