// One task runs at a time, with its progress and its failure shown at the foot of the window.

import { find, onClick } from "./dom.js";

const busy = find("#busy", HTMLElement);
const progress = find("#progress", HTMLProgressElement);
const failure = find("#failure", HTMLElement);

let running = new AbortController();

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
  try {
    await task(mine.signal);
  } catch (error) {
    if (mine.signal.aborted) return;
    find("#failure-text", HTMLElement).textContent = error instanceof Error ? error.message : String(error);
    failure.hidden = false;
  } finally {
    if (running === mine) busy.hidden = true;
  }
}

export function cancel() {
  running.abort();
  busy.hidden = failure.hidden = true;
}

export function setUpTasks() {
  onClick("#cancel", cancel);
  onClick("#dismiss", cancel);
}
