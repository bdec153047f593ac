import { find, onClick, onSubmit } from "./dom.js";

const dialog = find("#token-dialog", HTMLDialogElement);
const field = find("#token", HTMLInputElement);
const forget = find("#forget-token", HTMLButtonElement);

// Two services may share an origin under different prefixes.
const storageKey = `chirograph token ${location.pathname}`;

/** @returns {Storage | undefined} Nothing where the browser forbids storage. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

let token = storage()?.getItem(storageKey) ?? "";

/** @param {string} value */
function keep(value) {
  token = value;
  forget.hidden = !value;
  storage()?.setItem(storageKey, value);
}

/**
 * Gives the token, asking for it if there is none or the last was refused.
 * @param {boolean} refused
 * @returns {Promise<string>} Empty if the person declines.
 */
export async function getToken(refused) {
  if (refused) keep("");
  if (token) return token;
  find("#token-refused", HTMLElement).hidden = !refused;
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  field.value = "";
  return token;
}

/** Whoever uses the browser next must find no contract or output either. */
function forgetAll() {
  keep("");
  // Browsers put back what a form held before a reload.
  for (const form of document.forms) form.reset();
  location.reload();
}

export function setUpToken() {
  forget.hidden = !token;
  onClick("#forget-token", forgetAll);
  onClick("#close-token", () => dialog.close());
  onSubmit("#token-form", () => {
    keep(field.value.trim().replace(/^bearer\s+/i, ""));
    dialog.close();
  });
}
