import { counted, find, onSubmit, reveal } from "./dom.js";
import { jsonIn, parseReply } from "./json.js";
import { code, cutNotice, table, valueCells, verdict, warningList } from "./results.js";
import { post } from "./server.js";
import { cancel, run } from "./tasks.js";

/**
 * @typedef {object} Comparison
 * @property {boolean} match
 * @property {number} diffCount
 * @property {{path: string, oldValue?: string, newValue?: string}[]} diffs
 * @property {string[]} [noise]
 * @property {boolean} [truncated]
 * @property {string[]} [warnings]
 */

const result = find("#outputs-result", HTMLElement);

const fields = [
  { key: "oldOutput", selector: "#old-output", name: "The old output", required: true },
  { key: "newOutput", selector: "#new-output", name: "The new output", required: true },
  { key: "controlOutput", selector: "#control-output", name: "The control output", required: false },
  { key: "options", selector: "#options", name: "The options box", required: false },
];

/** Joins the boxes as text, so that numbers reach the server as they were written. */
function requestBody() {
  const members = [];
  for (const { key, selector, name, required } of fields) {
    const box = find(selector, HTMLTextAreaElement);
    const text = jsonIn(box, name);
    if (text) members.push(`"${key}":${text}`);
    else if (required) {
      box.focus();
      throw new Error(`${name} is empty.`);
    }
  }
  return `{${members.join(",")}}`;
}

/** @param {AbortSignal} signal */
async function compare(signal) {
  result.hidden = true;
  const reply = await post("mcp/compare", requestBody(), signal, { "Content-Type": "application/json" });
  const { match, diffCount, diffs, noise, truncated, warnings } = /** @type {Comparison} */ (parseReply(await reply.text()));
  signal.throwIfAborted();
  result.replaceChildren(
    verdict(match, match ? "No difference counts." : `${counted(diffCount, "difference")}.`),
    ...warningList(warnings),
    ...table("Differences", ["Path", "Old", "New"], diffs, (diff) => [code(diff.path), ...valueCells(diff.oldValue, diff.newValue)]),
    ...table("Noise, not counted", ["Path"], noise, (path) => [code(path)]),
    ...cutNotice(truncated),
  );
  reveal(result);
}

export function setUpOutputs() {
  onSubmit("#outputs-form", () => run(compare));
  find("#outputs-form", HTMLFormElement).addEventListener("input", () => {
    cancel();
    result.hidden = true;
  });
}
