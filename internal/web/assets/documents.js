import { find, onClick, onSubmit, reveal } from "./dom.js";
import { acceptDrops, choose, read, save } from "./files.js";
import { showRedline } from "./redline.js";
import { post } from "./server.js";
import { cancel, run } from "./tasks.js";

const route = "mcp/compare/documents?format=";
const form = find("#documents-form", HTMLFormElement);
const base = find("#base", HTMLInputElement);
const candidate = find("#candidate", HTMLInputElement);
const result = find("#documents-result", HTMLElement);
const options = [...find("#document-options", HTMLElement).querySelectorAll("input")];

/** @type {{request: FormData, html: Blob, name: string} | undefined} */
let shown;

/** @param {AbortSignal} signal */
async function compare(signal) {
  result.hidden = true;
  const baseFile = base.files?.[0];
  const candidateFile = candidate.files?.[0];
  if (!baseFile || !candidateFile) throw new Error("Choose both documents: the base and the candidate.");

  // The request holds copies, so that the Word redline is later made from the same bytes.
  const request = new FormData(form);
  request.set("base", new Blob([await read(baseFile)]), baseFile.name);
  request.set("candidate", new Blob([await read(candidateFile)]), candidateFile.name);
  addPatterns(request, "only_clauses", "#only-clauses");
  addPatterns(request, "ignore_clauses", "#ignore-clauses");

  const html = await post(`${route}html`, request, signal);
  const text = await html.text();
  signal.throwIfAborted();
  shown = { request, html, name: `${candidateFile.name.replace(/\.[^.]*$/, "")}-redline` };
  showRedline(text, request.has("strict_cosmetic"));
  reveal(result);
}

/**
 * @param {FormData} request
 * @param {string} name
 * @param {string} selector
 */
function addPatterns(request, name, selector) {
  for (const pattern of find(selector, HTMLInputElement).value.split(",")) {
    if (pattern.trim()) request.append(name, pattern.trim());
  }
}

function swap() {
  const first = find("#base-encoding", HTMLInputElement);
  const second = find("#candidate-encoding", HTMLInputElement);
  [first.value, second.value] = [second.value, first.value];
  chooseBoth([candidate.files?.[0], base.files?.[0]]);
}

/** @param {string} name */
async function demoFile(name) {
  const reply = await fetch(`assets/${name}`).catch(() => undefined);
  if (!reply?.ok) throw new Error("The demo could not be loaded from the server. Try again.");
  return new File([await reply.blob()], name);
}

async function demo() {
  const files = await Promise.all([demoFile("agreed.docx"), demoFile("final.pdf")]);
  chooseBoth(files);
  void run(compare);
}

/** @param {(File | undefined)[]} files */
function chooseBoth([baseFile, candidateFile]) {
  choose(base, baseFile);
  choose(candidate, candidateFile);
}

/** @param {AbortSignal} signal */
async function downloadWord(signal) {
  if (!shown) return;
  const { request, name } = shown;
  save(await post(`${route}docx`, request, signal), `${name}.docx`);
}

/**
 * Two files fill both sides, unless that would replace one that they were not dropped on.
 * @param {HTMLInputElement} input
 * @param {HTMLInputElement} other
 * @param {File[]} files
 */
function dropOn(input, other, files) {
  if (files.length === 1) choose(input, files[0]);
  else if (other.files?.length) throw new Error("Drop one file on this box. To replace both documents, drop two beside the boxes.");
  else dropBeside(files);
}

/** @param {File[]} files */
function dropBeside(files) {
  const empty = [base, candidate].find((input) => !input.files?.length);
  if (files.length > 2) throw new Error(`That is ${files.length} files. Drop two: the base and the candidate.`);
  if (files.length === 2) chooseBoth(files);
  else if (empty) choose(empty, files[0]);
  else throw new Error("Both documents are chosen. Drop the file on the one that it replaces.");
}

/** Options hold while their box is closed, so they are spelled out beneath it. */
function showOptionsInForce() {
  const inForce = options.flatMap((input) => {
    const name = input.closest("label")?.textContent?.trim();
    if (input.type === "checkbox") return input.checked ? [name] : [];
    return input.value.trim() ? [`${name} “${input.value.trim()}”`] : [];
  });
  find("#in-force-text", HTMLElement).textContent = `Options in force: ${inForce.join("; ")}.`;
  find("#in-force", HTMLElement).hidden = inForce.length === 0;
}

/** A verdict must never stand beneath files or options that it was not given for. */
function onChange() {
  cancel();
  result.hidden = true;
  showOptionsInForce();
}

function clearOptions() {
  const wasShown = !result.hidden;
  for (const input of options) {
    if (input.type === "checkbox") input.checked = false;
    else input.value = "";
  }
  onChange();
  if (wasShown) void run(compare);
}

export function setUpDocuments() {
  acceptDrops(base, (files) => dropOn(base, candidate, files), dropBeside);
  acceptDrops(candidate, (files) => dropOn(candidate, base, files));
  for (const input of [base, candidate]) input.addEventListener("change", onChange);
  for (const input of options) input.addEventListener("input", onChange);
  showOptionsInForce();
  onClick("#clear-options", clearOptions);
  onSubmit("#documents-form", () => run(compare));
  onClick("#demo", () => run(demo));
  onClick("#swap", swap);
  onClick("#download-html", () => shown && save(shown.html, `${shown.name}.html`));
  onClick("#download-docx", () => run(downloadWord));
}
