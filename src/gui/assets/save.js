// The Save dialog: the game, a line or a position, as a record or as a picture. The server writes the formats.

import { ask } from "./api.js";
import { button, byId, dialogForm, make, messageOf, setText, toast } from "./dom.js";
import { caller, choose, picture } from "./state.js";

/** @import { Setup } from "./api.js" */

const { dialog, form } = dialogForm("save-dialog");
const [saved, diagram] = [byId("saved", HTMLTextAreaElement), byId("diagram", HTMLImageElement)];
const [extent, format] = [byId("extent", HTMLSelectElement), byId("format", HTMLSelectElement)];
const withReview = byId("with-review", HTMLInputElement);

const choices = () => ({ extent: extent.value, format: format.value, withReview: withReview.checked });

/** @param {Setup} setup */
export function listFormats({ formats }) {
  for (const { name, extension } of formats) {
    const option = new Option(name === "transcript" ? "Transcript" : name.toUpperCase(), name);
    option.dataset.extension = extension;
    format.append(option);
  }
}

async function preview() {
  const wanted = choices();
  const isPicture = wanted.format === "svg";
  const { judgements, wanted: unfinished } = picture.review;
  byId("review-choice").hidden = judgements.length === 0 || isPicture || wanted.extent === "position";
  setText(byId("review-extent"), unfinished ? "the unfinished review" : "the review");
  button("copy").disabled = button("download").disabled = true;
  const { text, leftOut, problem } = await ask("write", { ...caller(), ...wanted }).then(
    (written) => ({ ...written, problem: "" }),
    (error) => ({ text: "", leftOut: "", problem: messageOf(error) }),
  );
  if (JSON.stringify(wanted) !== JSON.stringify(choices())) return;
  saved.value = text;
  saved.hidden = isPicture && !problem;
  diagram.hidden = !saved.hidden;
  URL.revokeObjectURL(diagram.src);
  if (saved.hidden) diagram.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  setText(byId("left-out"), leftOut && `This format leaves out ${leftOut}. PGN and SGF hold everything.`);
  setText(byId("save-error"), problem);
  button("copy").disabled = button("download").disabled = problem !== "";
}

function download() {
  const href = URL.createObjectURL(new Blob([saved.value], { type: "application/octet-stream" }));
  const name = extent.value === "position" ? "position" : "game";
  make("a", { href, download: `${name}.${format.selectedOptions[0].dataset.extension}` }).click();
  URL.revokeObjectURL(href);
  dialog.close();
}

button("save").onclick = () => {
  format.value = picture.settings.format;
  dialog.showModal();
  preview();
};
form.onchange = preview;
format.onchange = () => choose({ format: format.value });
form.onsubmit = (event) => {
  event.preventDefault();
  download();
};
button("copy").onclick = () =>
  navigator.clipboard.writeText(saved.value).then(
    () => {
      dialog.close();
      toast("Copied.");
    },
    (error) => setText(byId("save-error"), messageOf(error)),
  );
