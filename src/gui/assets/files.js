// Games in and out: paste, open, drop and save. The server reads and writes the formats; it is sent contents only.

import { ask, complain } from "./api.js";
import { button, byId, dialogForm, make, messageOf, setText, toast } from "./dom.js";
import { browse } from "./games.js";
import { caller, choose, openGame, picture } from "./state.js";
import { squaresOf } from "./words.js";

/** @import { Setup } from "./api.js" */

const picker = byId("file", HTMLInputElement);
const [pasted, saved] = [byId("pasted", HTMLTextAreaElement), byId("saved", HTMLTextAreaElement)];
const [extent, format] = [byId("extent", HTMLSelectElement), byId("format", HTMLSelectElement)];
const [paste, save] = [dialogForm("paste-dialog"), dialogForm("save-dialog")];

let mostBytes = 0;

/**
 * Shows a single game on the board, and several as a list. A failure leaves the present game alone.
 * @param {File[]} files
 */
async function load(files) {
  const size = String(Math.sqrt(squaresOf(picture.board).length));
  const contents = JSON.stringify({ size, files: files.map((file) => ({ name: file.name, length: file.size })) });
  const upload = new Blob([`${contents}\n`, ...files]);
  if (upload.size > mostBytes) throw new Error(`That is too large: the limit is ${mostBytes >> 20} MiB.`);
  const collection = await ask("read", upload);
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

async function preview() {
  const wanted = { extent: extent.value, format: format.value };
  button("copy").disabled = button("download").disabled = true;
  const { text, leftOut, problem } = await ask("write", { ...caller(), ...wanted }).then(
    (written) => ({ ...written, problem: "" }),
    (error) => ({ text: "", leftOut: "", problem: messageOf(error) }),
  );
  if (wanted.extent !== extent.value || wanted.format !== format.value) return;
  saved.value = text;
  setText(byId("left-out"), leftOut && `This format leaves out ${leftOut}. PGN and SGF hold everything.`);
  setText(byId("save-error"), problem);
  button("copy").disabled = button("download").disabled = problem !== "";
}

function download() {
  const href = URL.createObjectURL(new Blob([saved.value], { type: "application/octet-stream" }));
  const name = extent.value === "position" ? "position" : "game";
  make("a", { href, download: `${name}.${format.selectedOptions[0].dataset.extension}` }).click();
  URL.revokeObjectURL(href);
  save.dialog.close();
}

/** @param {Setup} setup */
export function setUpFiles(setup) {
  mostBytes = setup.mostBytes;
  for (const { name, extension } of setup.formats) {
    const option = new Option(name === "transcript" ? "Transcript" : name.toUpperCase(), name);
    option.dataset.extension = extension;
    format.append(option);
  }
}

button("open").onclick = () => picker.click();
picker.onchange = () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  if (files.length > 0) load(files).catch(complain);
};

button("paste").onclick = () => {
  setText(byId("paste-error"), "");
  paste.dialog.showModal();
};
paste.form.onsubmit = (event) => {
  event.preventDefault();
  loadPasted();
};
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (target instanceof Element && target.closest("dialog, input[type=search]")) return;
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

button("save").onclick = () => {
  format.value = picture.settings.format;
  save.dialog.showModal();
  preview();
};
save.form.onchange = preview;
format.onchange = () => choose({ format: format.value });
save.form.onsubmit = (event) => {
  event.preventDefault();
  download();
};
button("copy").onclick = () =>
  navigator.clipboard.writeText(saved.value).then(
    () => {
      save.dialog.close();
      toast("Copied.");
    },
    (error) => setText(byId("save-error"), messageOf(error)),
  );
