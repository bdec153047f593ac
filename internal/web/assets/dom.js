/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}. Reload it.`);
  return found;
}

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(selector, action) {
  find(selector, HTMLButtonElement).addEventListener("click", action);
}

/**
 * @param {string} selector
 * @param {() => void} action
 */
export function onSubmit(selector, action) {
  find(selector, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Shows a result, and takes the keyboard and screen readers to it.
 * @param {HTMLElement} result
 */
export function reveal(result) {
  result.hidden = false;
  result.focus({ preventScroll: true });
  if (result.getBoundingClientRect().top > innerHeight / 2) result.scrollIntoView();
}

/** The view that the address names, or else the first. */
export function currentView() {
  const views = [...document.querySelectorAll("[data-view]")];
  return views.find((view) => `#${view.getAttribute("data-view")}` === location.hash) ?? views[0];
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
