// Small helpers over the document. Text only ever enters the page as text nodes, never as markup.

/**
 * The element with this id, checked to be of the expected kind.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no such element: ${id}`);
  return /** @type {T} */ (element);
}

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Changes the text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets a list's choice only when the desk's has changed, so that a redraw does not disturb someone who is choosing.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
export function setValue(select, value) {
  if (select.dataset.value === value && select.matches(":focus")) return;
  select.value = select.dataset.value = value;
}

/**
 * The dialog with this id, and its form.
 * @param {string} id
 */
export function dialogForm(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  return { dialog, form: /** @type {HTMLFormElement} */ (dialog.firstElementChild) };
}

/**
 * Scrolls a list, and never the page, to put an item in its middle, unless the item is in sight.
 * @param {HTMLElement} list
 * @param {Element} item
 */
export function reveal(list, item) {
  const [frame, box] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (box.top >= frame.top && box.bottom <= frame.bottom) return;
  list.scrollTop += (box.top + box.bottom - frame.top - frame.bottom) / 2;
}

/** Whether the desk has yet to answer something, so that the picture on show may be behind the controls. */
export const isBusy = () => document.body.ariaBusy === "true";

let toastTimer = 0;

/**
 * Shows a message for a while, long enough to read it.
 * @param {string} text
 */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), 1500 + 50 * text.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
