// The board, with the two sides above it and a line of status below.

import { complain, OfflineError } from "./api.js";
import { BoardView } from "./board.js";
import { byId, setText } from "./dom.js";
import { picture, select } from "./state.js";
import { counted, SIDE_NAMES, SIDES, shortName, squaresOf, turnOf } from "./words.js";

/** @import { View } from "./state.js" */

/** @type {View | undefined} */
let shown;

const board = new BoardView(byId("board"), (square, index) =>
  shown?.select ? shown.select(index, square) : play(square),
);

/**
 * Chooses a square, which flashes if that is refused.
 * @param {string} square
 */
export function play(square) {
  select(square).catch((error) => {
    complain(error);
    if (error instanceof OfflineError) return;
    const flash = [{ backgroundColor: "#c8452f" }, {}];
    document.querySelector(`#board [data-square=${square}]`)?.animate(flash, 600);
  });
}

/**
 * Draws the table for a view.
 * @param {View | undefined} view The same as last time, unless given.
 */
export function drawTable(view = shown) {
  shown = view;
  const table = { ...picture, ...view?.table?.() };
  const { last, choices, names, notice, status, isOver } = table;
  const [legal, turn] = [Object.keys(choices), turnOf(table.board)];
  const drawn = { squares: squaresOf(table.board), turn, last, legal, ...view?.picture?.() };
  board.draw(drawn);
  setText(byId("opening"), table.opening ?? "");

  for (const [index, side] of SIDES.entries()) {
    const plate = byId(`side-${side}`);
    const [count, name] = plate.children;
    const discs = drawn.squares.split(side).length - 1;
    plate.classList.toggle("to-move", side === turn && !isOver);
    plate.title = names[index];
    setText(count, String(discs));
    count.ariaLabel = `${SIDE_NAMES[side]} has ${counted(discs, "disc")}`;
    setText(name, shortName(names[index]) || SIDE_NAMES[side]);
  }

  byId("status").classList.toggle("notice", notice !== null);
  setText(byId("status"), `${notice ?? ""} ${view?.status?.() ?? status}`.trim());
}
