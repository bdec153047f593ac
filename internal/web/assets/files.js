import { currentView, make } from "./dom.js";
import { fail } from "./tasks.js";

/** @type {Map<Element, (files: File[]) => void>} Who takes the files that are dropped on a zone, or anywhere in a view. */
const takers = new Map();

/**
 * @param {HTMLInputElement} input
 * @param {...(File | undefined)} files
 */
export function choose(input, ...files) {
  const transfer = new DataTransfer();
  for (const file of files) if (file) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Lets files be dropped on the label around an input. The first input of a view also gets those that miss.
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} take May throw, to refuse them.
 * @param {(files: File[]) => void} takeStray
 */
export function acceptDrops(input, take, takeStray = take) {
  const zone = input.closest("label") ?? input;
  const view = input.closest("[data-view]");
  takers.set(zone, take);
  if (view && !takers.has(view)) takers.set(view, takeStray);
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  for (const type of ["dragleave", "drop"]) zone.addEventListener(type, () => zone.classList.remove("over"));
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // The file would otherwise replace the page.
  event.preventDefault();
  if (event.type !== "drop" || event.dataTransfer.files.length === 0) return;
  const zone = event.target instanceof Element ? event.target.closest("label") : null;
  const view = currentView();
  const take = (zone && takers.get(zone)) ?? (view && takers.get(view));
  try {
    if (!take) throw new Error("This view takes no files. Paste the text into its box.");
    take([...event.dataTransfer.files]);
  } catch (error) {
    fail(error);
  }
}

export function setUpDrops() {
  addEventListener("dragover", onDrag);
  addEventListener("drop", onDrag);
}

/**
 * Reads a file, or its start.
 * @param {File} file
 * @param {number} length
 */
export async function read(file, length = file.size) {
  try {
    return new Uint8Array(await file.slice(0, length).arrayBuffer());
  } catch {
    throw new Error(`${file.name} could not be read. If it has been saved or moved since you chose it, choose it again.`);
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const link = make("a", "");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
