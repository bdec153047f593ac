// Shows the server's HTML redline within the page, inline or side by side, and steps through its changes.

import { counted, find, make, onClick } from "./dom.js";

const holder = find("#report", HTMLElement);
const sideBySide = find("#side-by-side", HTMLInputElement);

/** @type {Element[]} The redline's header, body, notes and footer, as the server sent them. */
let parts = [];
/** @type {string[]} The numbers of the changes, in reading order. */
let changes = [];
let position = -1;

/** @param {string} html */
export function showRedline(html) {
  holder.replaceChildren(find(".report", HTMLElement, new DOMParser().parseFromString(html, "text/html")));
  parts = [...holder.querySelectorAll(".part")];
  changes = [...holder.querySelectorAll("[data-change][id]")].map((anchor) => anchor.getAttribute("data-change") ?? "");
  position = -1;
  for (const button of ["#previous", "#next"]) find(button, HTMLButtonElement).disabled = changes.length === 0;
  arrange();
}

function arrange() {
  const names = make("div", "two-sides side-names", make("div", "", "Base"), make("div", "", "Candidate"));
  const legend = find(".legend", HTMLElement, holder);
  legend.parentElement?.replaceChildren(legend, ...(sideBySide.checked ? [names, ...parts.map(split)] : parts));
  goTo(position);
}

/**
 * Gives each block two columns, so that the sides stay level.
 * @param {Element} part
 */
function split(part) {
  const copy = /** @type {Element} */ (part.cloneNode(true));
  for (const block of copy.children) {
    block.replaceChildren(make("div", "two-sides", without("ins", block), without("del", block)));
  }
  return copy;
}

/**
 * @param {"ins" | "del"} tag
 * @param {Element} block
 */
function without(tag, block) {
  const side = make("div", "", ...block.cloneNode(true).childNodes);
  for (const run of side.querySelectorAll(tag)) run.remove();
  if (!side.textContent?.trim()) side.replaceChildren();
  return side;
}

/** @param {number} index Of a change, or -1 for none. */
function goTo(index) {
  position = index;
  find("#position", HTMLOutputElement).value = index < 0 ? counted(changes.length, "change") : `${index + 1} of ${changes.length}`;
  for (const run of holder.querySelectorAll(".current")) run.classList.remove("current");
  holder.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (index < 0) return;

  const entry = holder.querySelector(`.entry[href="#change-${changes[index]}"]`);
  entry?.setAttribute("aria-current", "true");
  entry?.scrollIntoView({ block: "nearest" });
  const runs = holder.querySelectorAll(`[data-change="${changes[index]}"]`);
  for (const run of runs) run.classList.add("current");
  runs[0]?.scrollIntoView({ block: "start" });
}

/** @param {1 | -1} direction */
function step(direction) {
  if (changes.length === 0) return;
  const from = position < 0 && direction < 0 ? 0 : position;
  goTo((from + direction + changes.length) % changes.length);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = event.target instanceof HTMLElement && event.target.matches("textarea, input:not([type=checkbox], [type=file])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !holder.offsetParent) return;
  if (event.key === "n" || event.key === "j") step(1);
  if (event.key === "p" || event.key === "k") step(-1);
}

/** @param {MouseEvent} event */
function onEntry(event) {
  const link = event.target instanceof Element ? event.target.closest("a.entry") : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  goTo(changes.indexOf(link.hash.replace("#change-", "")));
}

export function setUpRedline() {
  onClick("#next", () => step(1));
  onClick("#previous", () => step(-1));
  sideBySide.addEventListener("change", arrange);
  holder.addEventListener("click", onEntry);
  document.addEventListener("keydown", onKey);
}
