import { make } from "./dom.js";

/**
 * @param {HTMLInputElement} input
 * @param {File | undefined} file
 */
export function choose(input, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Lets files be dropped on the label around an input.
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} take
 */
export function acceptDrops(input, take) {
  const zone = input.closest("label") ?? input;
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    if (event instanceof DragEvent && event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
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
