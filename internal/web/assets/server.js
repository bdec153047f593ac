import { cancel, showProgress } from "./tasks.js";
import { getToken } from "./token.js";

/**
 * Posts to a route, which is relative so that the page works under a proxy's prefix.
 * @param {string} route
 * @param {XMLHttpRequestBodyInit} body
 * @param {AbortSignal} signal
 * @param {Record<string, string>} headers
 * @param {typeof showProgress} progress
 * @returns {Promise<Blob>}
 */
export async function post(route, body, signal, headers = {}, progress = showProgress) {
  for (let refused = false; ; refused = true) {
    const token = await getToken(refused);
    if (!token) cancel();
    signal.throwIfAborted();
    const { status, content } = await send(route, body, signal, { ...headers, Authorization: `Bearer ${token}` }, progress);
    if (status === 200) return content;
    if (status !== 401) throw new Error(explain(status, await content.text()));
  }
}

/**
 * Unlike fetch, XMLHttpRequest tells how far an upload has come.
 * @param {string} route
 * @param {XMLHttpRequestBodyInit} body
 * @param {AbortSignal} signal
 * @param {Record<string, string>} headers
 * @param {typeof showProgress} progress
 * @returns {Promise<{status: number, content: Blob}>}
 */
function send(route, body, signal, headers, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", route);
    request.responseType = "blob";
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => progress("Sending…", total ? loaded / total : undefined);
    request.upload.onload = () => progress("Comparing…");
    request.onload = () => resolve({ status: request.status, content: request.response ?? new Blob() });
    request.onerror = () => reject(new Error("The server could not be reached, or closed the connection. Try again."));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    progress("Sending…", 0);
    request.send(body);
  });
}

/**
 * @param {number} status
 * @param {string} reply
 */
function explain(status, reply) {
  try {
    const { error } = JSON.parse(reply);
    if (typeof error === "string") return error.charAt(0).toUpperCase() + error.slice(1);
  } catch {
    // A proxy answered, with a page of its own.
  }
  if (status === 413) return "The upload is larger than the proxy in front of the server allows.";
  return `The server did not answer as expected (HTTP status ${status}). Try again.`;
}
