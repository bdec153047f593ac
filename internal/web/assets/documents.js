import { acceptedIDs, offerAcceptance, setUpAccepting } from "./accepted.js";
import { compareCopies, drawCopies, forgetCopies, hasCopies, listCopies, markCopy } from "./copies.js";
import { find, onClick, onSubmit, reveal } from "./dom.js";
import { acceptDrops, choose, read, save } from "./files.js";
import { showRedline } from "./redline.js";
import { post } from "./server.js";
import { cancel, fail, run } from "./tasks.js";

const route = "mcp/compare/documents?format=";
const form = find("#documents-form", HTMLFormElement);
const base = find("#base", HTMLInputElement);
const candidate = find("#candidate", HTMLInputElement);
const result = find("#documents-result", HTMLElement);
const report = find("#report", HTMLElement);
const options = [...find("#document-options", HTMLElement).querySelectorAll("input")].filter((input) => input.type !== "file");

/** @type {{base: File, candidate: File} | undefined} The pair whose report is open. */
let open;
/** @type {{request: FormData, html: Blob, name: string} | undefined} */
let shown;

/**
 * Holds a file's bytes, so that whatever is accepted or downloaded later is of the same ones.
 * @param {File} file
 */
async function held(file) {
  return new File([await read(file)], file.name);
}

/**
 * @param {File} baseFile
 * @param {File} candidateFile
 */
function requestFor(baseFile, candidateFile) {
  const request = new FormData(form);
  request.set("base", baseFile);
  request.set("candidate", candidateFile);
  addPatterns(request, "only_clauses", "#only-clauses");
  addPatterns(request, "ignore_clauses", "#ignore-clauses");
  addPatterns(request, "ocr_languages", "#ocr-languages");
  request.set("accept", JSON.stringify(acceptedIDs()));
  return request;
}

function hideResults() {
  open = undefined;
  result.hidden = true;
  forgetCopies();
}

/** @param {AbortSignal} signal */
async function compare(signal) {
  hideResults();
  const baseFile = base.files?.[0];
  if (!baseFile || !candidate.files?.length) throw new Error("Choose both documents: the base and the candidate.");
  const [agreed, copies] = await Promise.all([held(baseFile), Promise.all([...candidate.files].map(held))]);
  signal.throwIfAborted();
  if (copies.length === 1 && copies[0]) return openReport(agreed, copies[0], signal);
  listCopies(
    copies,
    (copy, signal, activity) => post(`${route}json`, requestFor(agreed, copy), signal, {}, activity),
    (copy) => run((signal) => openReport(agreed, copy, signal)),
  );
  await compareCopies(signal);
}

/**
 * @param {File} baseFile
 * @param {File} candidateFile
 * @param {AbortSignal} signal
 */
async function openReport(baseFile, candidateFile, signal) {
  result.hidden = true;
  open = { base: baseFile, candidate: candidateFile };
  markCopy(candidateFile);
  await fetchReport(signal);
  reveal(result);
  await compareCopies(signal);
}

/** @param {AbortSignal} signal */
async function fetchReport(signal) {
  if (!open) return;
  const request = requestFor(open.base, open.candidate);
  const html = await post(`${route}html`, request, signal);
  const text = await html.text();
  signal.throwIfAborted();
  shown = { request, html, name: `${open.candidate.name.replace(/\.[^.]*$/, "")}-redline` };
  find("#download-pdf", HTMLButtonElement).hidden = ![open.base, open.candidate].some((file) => /\.pdf$/i.test(file.name));
  showRedline(text, request.has("strict_cosmetic"));
  offerAcceptance(report);
  report.ariaBusy = "false";
}

let updates = 0;

/**
 * Gives the verdict anew after an acceptance, and keeps the reviewer's place.
 * @param {AbortSignal} signal
 */
async function update(signal) {
  const mine = ++updates;
  const list = () => report.querySelector(".findings");
  const buttons = () => [...report.querySelectorAll(".id button")];
  const [scrolled, focused] = [list()?.scrollTop ?? 0, buttons().findIndex((button) => button === document.activeElement)];
  report.ariaBusy = "true";
  drawCopies();
  try {
    await fetchReport(signal);
  } catch (error) {
    // The old verdict may stay in sight only while a later update is on its way.
    if (mine === updates) result.hidden = true;
    throw error;
  }
  result.hidden = !open;
  list()?.scrollTo({ top: scrolled });
  const next = buttons()[focused];
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  await compareCopies(signal);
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
  if ((candidate.files?.length ?? 0) > 1) return fail("There is one base, so several candidates cannot take its place.");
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

/**
 * @param {"docx" | "pdf"} format
 * @param {AbortSignal} signal
 */
async function download(format, signal) {
  if (!shown) return;
  const { request, name } = shown;
  save(await post(route + format, request, signal), `${name}.${format}`);
  await compareCopies(signal);
}

/**
 * Two files fill both sides, unless that would replace one that they were not dropped on. Several on the candidate are copies.
 * @param {HTMLInputElement} input
 * @param {HTMLInputElement} other
 * @param {File[]} files
 */
function dropOn(input, other, files) {
  if (files.length === 1) choose(input, files[0]);
  else if (input === candidate && (other.files?.length || files.length > 2)) choose(input, ...files);
  else if (other.files?.length) throw new Error("Drop one file on this box. To replace both documents, drop two beside the boxes.");
  else dropBeside(files);
}

/** @param {File[]} files */
function dropBeside(files) {
  const empty = [base, candidate].find((input) => !input.files?.length);
  if (files.length > 2) throw new Error(`That is ${files.length} files. Drop two, the base and the candidate, or drop several copies on the candidate’s box.`);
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
  hideResults();
  showOptionsInForce();
}

function clearOptions() {
  const wasShown = !result.hidden || hasCopies();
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
  for (const input of [base, candidate, find("#executed", HTMLInputElement)]) input.addEventListener("change", onChange);
  for (const input of options) input.addEventListener("input", onChange);
  showOptionsInForce();
  onClick("#clear-options", clearOptions);
  onSubmit("#documents-form", () => run(compare));
  onClick("#demo", () => run(demo));
  onClick("#swap", swap);
  onClick("#download-html", () => shown && save(shown.html, `${shown.name}.html`));
  onClick("#download-docx", () => run((signal) => download("docx", signal)));
  onClick("#download-pdf", () => run((signal) => download("pdf", signal)));
  setUpAccepting(report, () => (open || hasCopies()) && void run(update));
}
