// The keyboard. A control names its own shortcuts in `data-key`; the letters a to j are kept for typing squares.

import { all, button, dialogForm } from "./dom.js";
import { switchLine } from "./moves.js";

/** The column letter just typed. */
let column = "";

/**
 * Whether the focused control has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function isTaken(target, key) {
  if (!(target instanceof Element)) return false;
  const hasArrows = key.startsWith("Arrow") && target.matches("[type=radio]");
  return hasArrows || target.matches("dialog *, select, [type=search]");
}

/** @param {string} key @returns {boolean} Whether the key meant anything. */
function press(key) {
  const square = column && /^\d$/.test(key) && `${column}${key === "0" ? 10 : key}`;
  column = /^[a-j]$/.test(key) ? key : "";
  if (column) return true;
  if (key === "ArrowUp" || key === "ArrowDown") {
    // With no side line to go to, these keys scroll the page.
    if (!document.querySelector(".variation")) return false;
    switchLine(key === "ArrowUp" ? -1 : 1);
    return true;
  }
  const control = square
    ? all(`[data-square=${square}]`)[0]
    : all("[data-key]").find((each) => each.dataset.key?.split(" ").includes(key) && !each.closest("[hidden]"));
  control?.click();
  return control !== undefined;
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || isTaken(event.target, event.key)) return;
  if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
});

for (const control of all("[data-key]")) {
  const key = control.dataset.key?.split(" ")[0] ?? "";
  control.ariaKeyShortcuts = key;
  control.title = `Key: ${key.replace("Arrow", "")}`;
}

const { dialog } = dialogForm("keys-dialog");
button("keys").onclick = () => dialog.showModal();
