// The Review view: every move of the main line judged, from the end backwards, with the mistakes picked out.

import { rest, search } from "./api.js";
import { byId, make, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { changed, goTo, state } from "./state.js";
import { endOf, lineTo, numberOf } from "./tree.js";
import { SIDE_NAMES, SIDES, signed, verdict } from "./words.js";

/** @import { View } from "./state.js" */
/** @import { TreeNode } from "./tree.js" */

/**
 * @typedef {object} Judgement
 * @property {number} index The move's place in the line, from zero, passes counted.
 * @property {number} blackScore After the move.
 * @property {string} best
 * @property {number} bestScore For the side that moved.
 * @property {number} loss
 * @property {boolean} exact
 * @property {Account[]} accounts Black's and White's, over the moves judged so far.
 */

/** @typedef {{ loss: number, worst: number[] }} Account The discs that a side lost, and its costliest moves. */

const MISTAKE_DISCS = 4;
const BLUNDER_DISCS = 10;

const effort = byId("effort", HTMLSelectElement);
const graph = new Graph(byId("review-graph"));

/** The review of one line at one effort. */
let review = {
  effort: "",
  line: /** @type {TreeNode[]} */ ([]),
  accounts: /** @type {Account[]} */ ([]),
  drawn: false,
};

/** @type {Map<TreeNode, Judgement>} */
const judgements = new Map();

/** @param {number} discs */
const discsText = (discs) => String(Math.round(discs * 10) / 10);

/** @param {TreeNode} node */
export function markOf(node) {
  const loss = judgements.get(node)?.loss ?? 0;
  return loss >= BLUNDER_DISCS ? "blunder" : loss >= MISTAKE_DISCS ? "mistake" : "";
}

/** @type {View} */
export const reviewView = {
  update() {
    const { game } = state;
    const line = lineTo(endOf(game.root));
    if (line.at(-1) !== review.line.at(-1) || effort.value !== review.effort) {
      review = { effort: effort.value, line, accounts: [], drawn: false };
      judgements.clear();
      rest();
    }
    if (judgements.size === line.length) rest();
    else search("review", effort.value, { game: game.sheet(), effort: effort.value }, learn);
    if (!review.drawn) drawReview();
    graph.follow();
    setText(byId("review-move"), commentOn(game.current));
  },

  picture() {
    const node = state.game.current;
    const judgement = judgements.get(node);
    // The better square is empty still, since this move was played in its place.
    if (!judgement || judgement.loss === 0) return {};
    return {
      notes: { [judgement.best]: { text: signed(judgement.bestScore, judgement.exact), detail: "best", kind: "best" } },
    };
  },
};

/** @param {Judgement} judgement */
function learn(judgement) {
  judgements.set(review.line[judgement.index], judgement);
  review.accounts = judgement.accounts;
  review.drawn = false;
  changed();
}

function drawReview() {
  const { line, accounts } = review;
  const done = judgements.size === line.length;
  const progress = done ? "Review complete" : `Reviewing… ${Math.round((100 * judgements.size) / line.length)}%`;
  setText(byId("review-state"), line.length > 0 ? progress : "Play or open a game to review");
  for (const part of [byId("review-graph"), byId("losses")]) part.hidden = line.length === 0;
  const points = line.map((node) => {
    const [judgement, kind] = [judgements.get(node), markOf(node)];
    const label = `${numberOf(node)}. ${node.move} loses ${discsText(judgement?.loss ?? 0)} discs`;
    return { node, score: judgement?.blackScore, mark: kind ? { kind, label } : undefined };
  });
  graph.plot([{ node: state.game.root }, ...points]);
  byId("losses").replaceChildren(...accounts.map(lossesOf));
  review.drawn = true;
}

/**
 * A side's total loss and worst moves.
 * @param {Account} account
 * @param {number} side
 */
function lossesOf({ loss, worst }, side) {
  const rows = worst.map((index) => {
    const node = review.line[index];
    const cost = make("b", { className: markOf(node) }, `−${discsText(judgements.get(node)?.loss ?? 0)}`);
    return make("button", { onclick: () => goTo(node) }, `${numberOf(node)}. ${node.move} `, cost);
  });
  return make("div", {}, make("h3", {}, `${SIDE_NAMES[SIDES[side]]} lost ${discsText(loss)}`), ...rows);
}

/** @param {TreeNode} node */
function commentOn(node) {
  const judgement = judgements.get(node);
  if (node.given) return `${node.move} is part of the given opening.`;
  if (!judgement || node.move === "pass") return "";
  const { blackScore, best, loss, exact } = judgement;
  const standing = `${verdict(blackScore, exact)}${exact ? " with best play" : ""}.`;
  const cost = loss === 0 ? "is best" : `loses ${discsText(loss)}; ${best} was best`;
  return `${numberOf(node)}. ${node.move} ${cost}. ${standing}`;
}

effort.onchange = changed;
