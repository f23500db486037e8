// Games coming in: paste, open and drop. The server reads the formats; it is sent contents only.

import { ask, complain } from "./api.js";
import { button, byId, dialogForm, messageOf, setText, toast } from "./dom.js";
import { browse } from "./games.js";
import { openGame, picture } from "./state.js";
import { squaresOf } from "./words.js";

/** @import { Setup } from "./api.js" */

const pasted = byId("pasted", HTMLTextAreaElement);
const paste = dialogForm("paste-dialog");

let mostBytes = 0;

/** Files as the server takes them. @param {File[]} files */
export function upload(files) {
  const size = String(Math.sqrt(squaresOf(picture.board).length));
  const contents = JSON.stringify({ size, files: files.map((file) => ({ name: file.name, length: file.size })) });
  const whole = new Blob([`${contents}\n`, ...files]);
  if (whole.size > mostBytes) throw new RangeError(`That is too large: the limit is ${mostBytes >> 20} MiB.`);
  return whole;
}

/**
 * Hands over the files that are chosen with an input.
 * @param {string} id
 * @param {(files: File[]) => Promise<void>} use
 * @returns {() => void} Lets the user choose.
 */
export function filePicker(id, use) {
  const picker = byId(id, HTMLInputElement);
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) use(files).catch(complain);
  };
  return () => picker.click();
}

/**
 * Shows a single game on the board, and several as a list. A failure leaves the present game alone.
 * @param {File[]} files
 */
async function load(files) {
  const collection = await ask("read", upload(files));
  const { games, problems, warnings } = collection;
  if (games.length === 0) throw new Error(problems[0] ?? "There is no game or position in it.");
  if (games.length + problems.length > 1) await browse(files.map((file) => file.name).join(", "), collection);
  else await openGame(games[0], picture.view === "review" ? "review" : "analyse");
  if (warnings) toast(warnings[0]);
}

/** Loads the paste box. If that fails, the box stays open with the reason, so that the text can be mended. */
async function loadPasted() {
  try {
    await load([new File([pasted.value], "Pasted text")]);
    paste.dialog.close();
    pasted.value = "";
  } catch (error) {
    setText(byId("paste-error"), messageOf(error));
    if (!paste.dialog.open) paste.dialog.showModal();
  }
}

/** @param {Setup} setup */
export function limitUploads(setup) {
  mostBytes = setup.mostBytes;
}

button("open").onclick = filePicker("file", load);

button("paste").onclick = () => {
  setText(byId("paste-error"), "");
  paste.dialog.showModal();
};
paste.form.onsubmit = (event) => {
  event.preventDefault();
  loadPasted();
};
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target instanceof Element && target.closest("dialog, textarea, [type=search]")) return;
  if (clipboardData) accept(clipboardData);
});

/**
 * Loads what was pasted or dropped onto the page.
 * @param {DataTransfer} data
 */
function accept(data) {
  if (data.files.length > 0) {
    load([...data.files]).catch(complain);
  } else if (data.getData("text").trim()) {
    pasted.value = data.getData("text");
    loadPasted();
  }
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer) accept(event.dataTransfer);
});
