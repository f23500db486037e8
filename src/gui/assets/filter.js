// Which of the database's games count: the Filter dialog, and boxes that suggest the names which the database knows.

import { ask, complain } from "./api.js";
import { all, button, byId, dialogForm, make } from "./dom.js";
import { choose, picture } from "./state.js";
import { SIDE_NAMES } from "./words.js";

/** @import { Side } from "./api.js" */

const { dialog, form } = dialogForm("filter-dialog");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** The filter in words; empty if it lets every game through. @param {Record<string, string>} filter */
export function describe({ player, color, from, to, event }) {
  const who = player && color ? `${player} as ${SIDE_NAMES[/** @type {Side} */ (color)]}` : player;
  const span = from === to ? from : `${from}–${to}`;
  const years = from && to ? span : (from && `from ${from}`) || (to && `until ${to}`);
  return [who, years, event].filter(Boolean).join(", ");
}

/**
 * Lists the players or events that match what is typed in a box, in the element that follows its label.
 * @param {HTMLInputElement} box Named `player` or `event`.
 * @param {() => void} onPick
 * @returns {() => void} Empties the list.
 */
export function suggestIn(box, onPick) {
  const list = /** @type {Element} */ (box.closest("label")?.nextElementSibling);
  let asked = 0;
  const close = () => {
    asked++;
    list.replaceChildren();
  };
  const rowOf = (/** @type {{ name: string, games: number }} */ { name, games }) => {
    const onclick = () => {
      box.value = name;
      close();
      onPick();
    };
    return make("button", { type: "button", onclick }, make("span", {}, name), make("small", {}, String(games)));
  };
  box.addEventListener("input", () => {
    if (!box.value.trim()) return close();
    const own = ++asked;
    ask("suggest", { field: box.name, text: box.value }).then(
      (known) => own === asked && list.replaceChildren(...known.map(rowOf)),
      complain,
    );
  });
  return close;
}

/** A colour is a player's. */
function offerColors() {
  byId("filter-color", HTMLFieldSetElement).disabled = !field("player").value.trim();
}

const closers = ["player", "event"].map((name) => suggestIn(field(name), offerColors));

for (const opener of all("[data-filter]")) {
  opener.onclick = () => {
    form.reset();
    for (const [name, value] of Object.entries(picture.settings.filter)) field(name).value = value;
    for (const close of closers) close();
    offerColors();
    dialog.showModal();
  };
}
form.oninput = offerColors;
form.onsubmit = () => {
  const filled = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  choose({ filter: Object.fromEntries(filled.filter(([, value]) => value)) });
};
button("clear-filter").onclick = () => {
  choose({ filter: {} });
  dialog.close();
};
