// One task runs at a time, with its progress and its failure shown at the foot of the window.

import { currentView, find, onClick } from "./dom.js";

const busy = find("#busy", HTMLElement);
const progress = find("#progress", HTMLProgressElement);
const failure = find("#failure", HTMLElement);

let running = new AbortController();
/** @type {{view: Element | undefined, message: string} | undefined} A failure that waits until its view is in sight. */
let unseen;

function showFailure() {
  failure.hidden = !unseen || unseen.view !== currentView();
  if (!unseen || failure.hidden) return;
  find("#failure-text", HTMLElement).textContent = unseen.message;
  unseen = undefined;
}

/**
 * @param {unknown} error
 * @param {Element | undefined} view
 */
export function fail(error, view = currentView()) {
  unseen = { view, message: error instanceof Error ? error.message : String(error) };
  showFailure();
}

/**
 * @param {string} activity
 * @param {number} [fraction] Left out where it is unknown.
 */
export function showProgress(activity, fraction) {
  busy.hidden = false;
  find("#activity", HTMLElement).textContent = activity;
  if (fraction === undefined) progress.removeAttribute("value");
  else progress.value = fraction;
}

/**
 * Starts a task, and cancels the one before it.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
export async function run(task) {
  cancel();
  const mine = (running = new AbortController());
  const view = currentView();
  try {
    await task(mine.signal);
  } catch (error) {
    if (!mine.signal.aborted) fail(error, view);
  } finally {
    if (running === mine) busy.hidden = true;
  }
}

export function cancel() {
  running.abort();
  unseen = undefined;
  busy.hidden = failure.hidden = true;
}

export function setUpTasks() {
  onClick("#cancel", cancel);
  onClick("#dismiss", showFailure);
  addEventListener("hashchange", showFailure);
}
