// The New game dialog, which opens as it was last left.

import { complain } from "./api.js";
import { button, byId, dialogForm } from "./dom.js";
import { choose, picture, send } from "./state.js";
import { shortName } from "./words.js";

/** @import { Setup } from "./api.js" */

const { dialog, form } = dialogForm("new-dialog");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));

/** @param {Setup} setup */
export function listOpponents({ players }) {
  byId("opponent").append(...players.map((name) => new Option(shortName(name), name)));
}

button("new-game").onclick = () => {
  for (const [name, value] of Object.entries(picture.settings.newGame)) field(name).value = String(value || "");
  dialog.showModal();
};

form.onsubmit = () => {
  const choices = Object.entries(picture.settings.newGame).map(([name, before]) => {
    const { value } = field(name);
    return [name, typeof before === "number" ? Number(value) : value];
  });
  choose({ newGame: Object.fromEntries(choices) });
  send("new").catch(complain);
};
