// The keyboard. A control names its own shortcuts in `data-key`; the letters a to j are kept for typing squares.

import { all, button, dialogForm, isBusy } from "./dom.js";
import { act, picture } from "./state.js";

/** How long `j1` waits to become `j10`, on a board that has such a square. */
const SECOND_DIGIT_MS = 600;

/** The start of a square's name, as typed so far. */
let typed = "";
let timer = 0;

/** @param {string} name */
const squareNamed = (name) => all(`#desk:not([hidden]) #board [data-square=${name}]`)[0];

/**
 * Whether the focused control has its own use for a key. A list keeps the keys that move through it, but not letters.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function isTaken(target, key) {
  if (!(target instanceof Element)) return false;
  if (target.matches("dialog *, textarea, [type=search]")) return true;
  return target.matches("select") ? !/^\S$/.test(key) : key.startsWith("Arrow") && target.matches("[type=radio]");
}

/** Plays the square that has been typed, if it is whole. */
function finishSquare() {
  clearTimeout(timer);
  if (typed.length > 1) squareNamed(typed)?.click();
  typed = "";
}

/** @param {string} key @returns {boolean} Whether the key was part of a square's name. */
function typeSquare(key) {
  if (typed.length === 1 ? /^\d$/.test(key) : typed && key === "0") {
    typed = key === "0" ? `${typed[0]}10` : typed + key;
    if (key === "1" && squareNamed(`${typed}0`)) timer = window.setTimeout(finishSquare, SECOND_DIGIT_MS);
    else finishSquare();
    return true;
  }
  finishSquare();
  if (/^[a-j]$/.test(key)) typed = key;
  return typed !== "";
}

/** @param {string} key @returns {boolean} Whether the key meant anything. */
function press(key) {
  if (typeSquare(key)) return true;
  // With no side line to go to, these keys scroll the page.
  if ((key === "ArrowUp" || key === "ArrowDown") && (picture.can.includes("down") || isBusy())) {
    act("step", { step: key === "ArrowUp" ? "up" : "down" });
    return true;
  }
  const control = all("[data-key]").find(
    (each) => each.dataset.key?.split(" ").includes(key) && !each.closest("[hidden]"),
  );
  // Keys can outrun the answer that enables their button, so it is for the desk to say whether they apply.
  if (control?.dataset.step || control?.dataset.do) control.onclick?.(new PointerEvent("click"));
  else control?.click();
  return control !== undefined;
}

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey || key === "Shift" || isTaken(event.target, key)) return;
  const undoKey = { z: event.shiftKey ? "r" : "u", y: "r" }[key];
  const meant = event.ctrlKey || event.metaKey ? undoKey : key;
  if (meant && press(meant)) event.preventDefault();
});

for (const control of all("[data-key]")) {
  const key = control.dataset.key?.split(" ")[0] ?? "";
  control.ariaKeyShortcuts = key;
  control.title = `Key: ${key.replace("Arrow", "")}`;
}

const { dialog } = dialogForm("keys-dialog");
button("keys").onclick = () => dialog.showModal();
