// The board editor. It works on a copy of the squares; the server judges the result.

import { ask, complain, rest } from "./api.js";
import { all, byId } from "./dom.js";
import { changed, replaceGame, state } from "./state.js";
import { Game } from "./tree.js";
import { squaresOf, turnOf } from "./words.js";

/** @import { View } from "./state.js" */

const form = byId("edit-panel", HTMLFormElement);
const [brush, turn] = ["brush", "turn"].map((name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)));

/** @type {string[]} */
let squares = [];

/** @param {string} board */
function copy(board) {
  squares = [...squaresOf(board)];
  turn.value = turnOf(board);
}

/** @type {View} */
export const editView = {
  enter: () => copy(state.game.current.board),
  update: rest,
  picture: () => ({ squares: squares.join(""), turn: turn.value, last: null, legal: [] }),
  status: () => "Choose a square to place a disc, and again to remove it.",
  select(_, index) {
    squares[index] = squares[index] === brush.value ? "-" : brush.value;
    changed();
  },
};

for (const start of all("[data-size]")) {
  start.onclick = () =>
    ask("start", { size: start.dataset.size })
      .then((sheet) => copy(sheet.start))
      .then(changed, complain);
}
form.onchange = changed;
form.onsubmit = (event) => {
  event.preventDefault();
  const board = `${squares.join("")} ${turn.value}`;
  ask("choices", { board }).then(
    (choices) => replaceGame(new Game({ move: "", board, choices, children: [] }), { view: "analyse" }),
    complain,
  );
};
