// Shows the server's HTML redline within the page, inline or side by side, and steps through its changes.

import { counted, find, make, onClick } from "./dom.js";

const holder = find("#report", HTMLElement);
const sideBySide = find("#side-by-side", HTMLInputElement);

/** @type {Element[]} The redline's header, body, notes and footer, as the server sent them. */
let parts = [];
/** @type {Element | undefined} The current entry in the list of changes. */
let current;

/**
 * @param {string} html
 * @param {boolean} cosmeticBlocks
 */
export function showRedline(html, cosmeticBlocks) {
  holder.replaceChildren(find(".report", HTMLElement, new DOMParser().parseFromString(html, "text/html")));
  parts = [...holder.querySelectorAll(".part")];
  current = undefined;
  const cosmetics = holder.querySelector(".cosmetics");
  if (cosmeticBlocks) cosmetics?.setAttribute("open", "");
  cosmetics?.addEventListener("toggle", showPosition);
  arrange();
}

/** The list has the gravest changes first. Cosmetic ones are stops only while they are unfolded. */
function stops() {
  return [...holder.querySelectorAll(".entry:not(.cosmetics:not([open]) *)")];
}

function showPosition() {
  const all = stops();
  const index = current ? all.indexOf(current) : -1;
  const none = holder.querySelector(".verdict.filtered, .acceptances") ? "None shown" : holder.querySelector(".cosmetics") ? "Only cosmetic" : "No changes";
  const total = all.length > 0 ? counted(all.length, "change") : none;
  find("#position", HTMLOutputElement).value = index < 0 ? total : `${index + 1} of ${all.length}`;
  for (const button of ["#previous", "#next"]) find(button, HTMLButtonElement).disabled = all.length === 0;
  if (current && index < 0) goTo(undefined);
}

function arrange() {
  const names = make("div", "two-sides side-names", make("div", "", "Base"), make("div", "", "Candidate"));
  const legend = find(".legend", HTMLElement, holder);
  legend.parentElement?.replaceChildren(legend, ...(sideBySide.checked ? [names, ...parts.map(split)] : parts));
  goTo(current);
}

/**
 * Gives each block two columns, so that the sides stay level.
 * @param {Element} part
 */
function split(part) {
  const copy = /** @type {Element} */ (part.cloneNode(true));
  for (const block of copy.children) {
    block.replaceChildren(make("div", "two-sides", without("ins, .now", block), without("del, .was", block)));
  }
  return copy;
}

/**
 * @param {string} otherSide
 * @param {Element} block
 */
function without(otherSide, block) {
  const side = make("div", "", ...block.cloneNode(true).childNodes);
  for (const run of side.querySelectorAll(otherSide)) run.remove();
  if (!side.textContent?.trim()) side.replaceChildren();
  return side;
}

/** @param {Element | undefined} entry */
function goTo(entry) {
  current?.removeAttribute("aria-current");
  current = entry;
  showPosition();
  for (const run of holder.querySelectorAll(".current")) run.classList.remove("current");
  if (!entry) return;

  entry.setAttribute("aria-current", "true");
  entry.scrollIntoView({ block: "nearest" });
  const runs = [...holder.querySelectorAll(`[data-change="${entry.getAttribute("href")?.replace("#change-", "")}"]`)];
  for (const run of runs) run.classList.add("current");
  runs.find((run) => run.getClientRects().length > 0)?.scrollIntoView({ block: "start" });
}

/** @param {1 | -1} direction */
function step(direction) {
  const all = stops();
  const from = current ? all.indexOf(current) : direction < 0 ? 0 : -1;
  goTo(all.at((from + direction) % all.length));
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
  goTo(link);
}

export function setUpRedline() {
  onClick("#next", () => step(1));
  onClick("#previous", () => step(-1));
  sideBySide.addEventListener("change", arrange);
  holder.addEventListener("click", onEntry);
  document.addEventListener("keydown", onKey);
}
