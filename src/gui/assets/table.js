// The board, with the two sides above it and a line of status below.

import { BoardView } from "./board.js";
import { byId, setText } from "./dom.js";
import { explore, state } from "./state.js";
import { resultOf } from "./tree.js";
import { counted, otherSide, resultText, SIDE_NAMES, SIDES, squaresOf, turnOf } from "./words.js";

/** @import { View } from "./state.js" */

/** @type {View | undefined} */
let shown;

/** @type {(square: string, index: number) => void} */
const select = (square, index) => (shown?.select ?? explore)(square, index);

const board = new BoardView(byId("board"), select);

/**
 * Draws the table for a view.
 * @param {View | undefined} view The same as last time, unless given.
 */
export function drawTable(view = shown) {
  shown = view;
  const { current: node, heading } = state.game;
  const picture = {
    squares: squaresOf(node.board),
    turn: turnOf(node.board),
    last: node.move === "pass" ? node.parent?.move : node.move,
    legal: node.choices?.steps.map((step) => step.move),
    ...view?.picture?.(),
  };
  board.draw(picture);

  for (const side of SIDES) {
    const plate = byId(`side-${side}`);
    const [count, name] = plate.children;
    const discs = picture.squares.split(side).length - 1;
    plate.classList.toggle("to-move", side === picture.turn && !resultOf(node));
    setText(count, String(discs));
    count.ariaLabel = `${SIDE_NAMES[side]} has ${counted(discs, "disc")}`;
    setText(name, heading.names?.[SIDES.indexOf(side)] || SIDE_NAMES[side]);
  }

  const notice = state.view === "edit" ? "" : noticeText();
  byId("status").classList.toggle("notice", notice !== "");
  const status = view?.status?.() ?? `${SIDE_NAMES[turnOf(node.board)]} to move.`;
  const waiting = node.choices?.steps[0]?.move === "pass" || resultOf(node);
  setText(byId("status"), notice && waiting ? notice : `${notice} ${status}`.trim());
}

/** The result or a pass, which must not go unseen. */
function noticeText() {
  const node = state.game.current;
  const [result, turn] = [resultOf(node), turnOf(node.board)];
  if (result) return `Game over. ${resultText(result)}.`;
  if (node.move === "pass") return `${SIDE_NAMES[otherSide(turn)]} has no move and passes.`;
  if (node.choices?.steps[0]?.move === "pass") return `${SIDE_NAMES[turn]} has no move and must pass.`;
  // A computer answers a pass too soon for the notice to be read, so it stays for one more move.
  if (state.view === "play" && node.parent?.move === "pass") return `${SIDE_NAMES[turn]} had to pass.`;
  return "";
}
