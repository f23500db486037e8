// The game clocks. Each node of the game holds both sides' times, so that an undo takes the clocks back too.

import { byId, setText } from "./dom.js";
import { changed, state } from "./state.js";
import { clockText, SIDES, squaresOf, turnOf } from "./words.js";

/** @import { TreeNode } from "./tree.js" */

const TICK_MS = 100;
const LOW_MS = 10_000;

/** @type {{ node: TreeNode, since: number, timer: number } | undefined} */
let running;

/**
 * Charges the time used so far, then runs the clock of the side to move at a node, or none.
 * @param {TreeNode} [node]
 */
export function runClock(node) {
  if (running?.node.clocks) {
    const { clocks, board } = running.node;
    clocks[turnOf(board)] = Math.max(clocks[turnOf(board)] - (performance.now() - running.since), 0);
    clearTimeout(running.timer);
  }
  running = node?.clocks && { node, since: performance.now(), timer: window.setTimeout(tick, TICK_MS, node) };
  const { clocks } = state.game.current;
  for (const side of SIDES) {
    const face = byId(`side-${side}`).children[2];
    setText(face, clocks ? clockText(clocks[side]) : "");
    face.classList.toggle("low", clocks !== undefined && clocks[side] < LOW_MS);
  }
}

/** @param {TreeNode} node */
function tick(node) {
  runClock(node);
  if (flagFell(node)) changed();
}

/**
 * Whether the side to move has run out of time, which then becomes the result.
 * @param {TreeNode} node
 */
export function flagFell(node) {
  const turn = turnOf(node.board);
  if (node.clocks?.[turn] !== 0) return false;
  const area = squaresOf(node.board).length;
  node.result = { sign: turn === "X" ? -1 : 1, discs: turn === "X" ? [0, area] : [area, 0], ending: "time" };
  return true;
}
