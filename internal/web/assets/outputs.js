import { counted, find, onSubmit, reveal } from "./dom.js";
import { parseReply } from "./json.js";
import { code, cutNotice, table, verdict } from "./results.js";
import { post } from "./server.js";
import { cancel, run } from "./tasks.js";

/**
 * @typedef {object} Comparison
 * @property {boolean} match
 * @property {number} diffCount
 * @property {{path: string, oldValue?: string, newValue?: string}[]} diffs
 * @property {string[]} [noise]
 * @property {boolean} [truncated]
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
    const text = box.value.trim();
    if (!text && !required) continue;
    try {
      JSON.parse(text);
    } catch (error) {
      box.focus();
      throw new Error(text ? `${name} is not JSON. ${error instanceof Error ? error.message : ""}` : `${name} is empty.`);
    }
    members.push(`"${key}":${text}`);
  }
  return `{${members.join(",")}}`;
}

/** @param {AbortSignal} signal */
async function compare(signal) {
  result.hidden = true;
  const reply = await post("mcp/compare", requestBody(), signal, { "Content-Type": "application/json" });
  const { match, diffCount, diffs, noise, truncated } = /** @type {Comparison} */ (parseReply(await reply.text()));
  signal.throwIfAborted();
  result.replaceChildren(
    verdict(match, match ? "No difference counts." : `${counted(diffCount, "difference")}.`),
    ...table("Differences", ["Path", "Old", "New"], diffs, (diff) => [code(diff.path), code(diff.oldValue), code(diff.newValue)]),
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
