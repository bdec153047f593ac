// What the reviewer has accepted. It holds for the next copy too, and is saved as the file that --accept-file reads.

import { counted, find, make, onClick } from "./dom.js";
import { choose, read, save } from "./files.js";
import { fail } from "./tasks.js";

const loader = find("#load-accepted", HTMLInputElement);

/** @type {Map<string, string>} What each id stands for, in words. */
const accepted = new Map();

export function acceptedIDs() {
  return [...accepted.keys()];
}

/**
 * Gives each finding of a report its button.
 * @param {Element} report
 */
export function offerAcceptance(report) {
  for (const id of report.querySelectorAll(".id")) {
    const button = make("button", "", id.closest(".acceptances") ? "Take back" : "Accept");
    button.ariaLabel = `${button.textContent}: ${describe(id)}`;
    button.type = "button";
    id.append(button);
  }
}

/**
 * Says in one line which finding an id ends.
 * @param {Element} id
 */
function describe(id) {
  let words = id.previousElementSibling;
  if (words?.matches("figure")) words = words.previousElementSibling;
  const copy = words?.matches(".entry") ? words.cloneNode(true) : id.parentElement?.cloneNode(true);
  if (!(copy instanceof Element)) return "";
  for (const part of copy.querySelectorAll(".id")) part.remove();
  for (const part of copy.querySelectorAll("del")) part.replaceWith(`[-${part.textContent}-]`);
  for (const part of copy.querySelectorAll("ins")) part.replaceWith(`{+${part.textContent}+}`);
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim().slice(0, 200);
}

/**
 * Reads one id a line, with # before a comment. It refuses anything else, since a report given by mistake would accept all that it lists.
 * @param {File} file
 */
async function load(file) {
  if (file.size > 1 << 20) throw new Error(`${file.name} is over 1 MiB, which no list of ids is.`);
  const bytes = await read(file);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  const found = new TextDecoder(encoding).decode(bytes).split("\n").flatMap((line, index) => {
    const [ids = "", ...comment] = line.split("#");
    return ids.split(/[\s,]+/).filter(Boolean).map((id) => {
      if (!/^[0-9a-f]{16}$/.test(id)) throw new Error(`${file.name}, line ${index + 1}: “${id.slice(0, 40)}” is not an id.`);
      return { id, words: comment.join("#").trim() };
    });
  });
  if (found.length === 0) throw new Error(`${file.name} holds no ids.`);
  for (const { id, words } of found) accepted.set(id, words);
}

/**
 * @param {HTMLElement} report
 * @param {() => void} onChange
 */
export function setUpAccepting(report, onChange) {
  const changed = () => {
    find("#accepted", HTMLElement).hidden = accepted.size === 0;
    find("#accepted-text", HTMLElement).textContent = `${counted(accepted.size, "finding")} accepted, in this copy and any other.`;
    onChange();
  };
  report.addEventListener("click", ({ target }) => {
    const holder = target instanceof HTMLButtonElement ? target.closest(".id") : null;
    const id = holder?.getAttribute("data-id");
    if (!holder || !id) return;
    if (holder.closest(".acceptances")) accepted.delete(id);
    else accepted.set(id, describe(holder));
    changed();
  });
  loader.addEventListener("change", () => {
    const file = loader.files?.[0];
    if (file) void load(file).then(changed, fail).finally(() => choose(loader));
  });
  onClick("#save-accepted", () => save(new Blob([...accepted].map(([id, words]) => `${id}  # ${words}\n`)), "accepted.txt"));
  onClick("#clear-accepted", () => {
    accepted.clear();
    changed();
  });
}
