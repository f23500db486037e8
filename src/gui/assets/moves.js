// The list of moves with its side lines, and the buttons that step through it.

import { button, byId, make, reveal } from "./dom.js";
import { markOf } from "./review.js";
import { goTo, state } from "./state.js";
import { endOf, numberOf } from "./tree.js";
import { otherSide, turnOf } from "./words.js";

/** @import { Game, TreeNode } from "./tree.js" */

const list = byId("moves");

/** @type {Map<TreeNode, HTMLElement>} */
const chips = new Map();

/** @type {{ game?: Game, revision?: number, current?: TreeNode }} */
let drawn = {};

/** @type {Record<string, () => TreeNode | undefined>} Where each button leads. */
const TARGETS = {
  first: () => state.game.root,
  back: () => state.game.current.parent,
  forward: () => state.game.current.children[0],
  last: () => endOf(state.game.current),
};

export function drawMoves() {
  const { game } = state;
  if (drawn.game !== game || drawn.revision !== game.revision) {
    chips.clear();
    list.replaceChildren(...lineAfter(game.root));
  }
  for (const [node, chip] of chips) {
    chip.ariaCurrent = String(node === game.current);
    chip.dataset.mark = node.given ? "given" : markOf(node);
  }
  const chip = chips.get(game.current) ?? list.firstElementChild;
  // Measuring forces a layout, which can wait for the frame's own.
  if (chip && drawn.current !== game.current) requestAnimationFrame(() => chip.isConnected && reveal(list, chip));
  drawn = { game, revision: game.revision, current: game.current };
  for (const [id, target] of Object.entries(TARGETS)) button(id).disabled = (target() ?? game.current) === game.current;
}

/**
 * The line that follows a node, with each side line after the move that it replaces.
 * @param {TreeNode} node
 * @returns {HTMLElement[]}
 */
function lineAfter({ children, result }) {
  const main = result ? undefined : children[0];
  const variations = children
    .filter((child) => child !== main)
    .map((other) => make("div", { className: "variation" }, chipOf(other), ...lineAfter(other)));
  return main ? [chipOf(main), ...variations, ...lineAfter(main)] : variations;
}

/** @param {TreeNode} node */
function chipOf(node) {
  const chip = make(
    "button",
    { className: "move", tabIndex: -1, onclick: () => goTo(node) },
    make("small", {}, node.move === "pass" ? "" : String(numberOf(node))),
    make("i", { className: otherSide(turnOf(node.board)) }),
    node.move,
  );
  chips.set(node, chip);
  return chip;
}

/**
 * Goes to the previous or next alternative at the nearest fork behind the current move.
 * @param {-1 | 1} direction
 * @param {TreeNode} node
 */
export function switchLine(direction, node = state.game.current) {
  if (!node.parent) return;
  const siblings = node.parent.children;
  if (siblings.length === 1) switchLine(direction, node.parent);
  else goTo(siblings.at((siblings.indexOf(node) + direction) % siblings.length));
}

for (const [id, target] of Object.entries(TARGETS)) button(id).onclick = () => goTo(target());
