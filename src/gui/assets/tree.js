// A game with its side lines. A node's first child continues its line, so the main line is the chain of first
// children from the root; but a recorded result ends its line, and whatever is tried after it is a side line.

import { squaresOf } from "./words.js";

/** @import { Choices, Heading, Ply, Result, Sheet, Side, Step } from "./api.js" */

/**
 * @typedef {object} TreeNode
 * @property {string} move Empty at the root.
 * @property {string} board After the move.
 * @property {TreeNode[]} children
 * @property {TreeNode} [parent]
 * @property {Choices} [choices] Absent until the server has answered.
 * @property {boolean} [given] Part of an opening that no player chose.
 * @property {Result | null} [result] A recorded result, or a loss on time.
 * @property {Ply} [ply]
 * @property {Record<Side, number>} [clocks] Milliseconds left.
 */

/** @typedef {{ root: TreeNode, heading: Heading, path: number[] }} StoredGame */

/**
 * The nodes from the first move to this one.
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
export const lineTo = (node) => (node.parent ? [...lineTo(node.parent), node] : []);

/**
 * @param {TreeNode} node
 * @returns {TreeNode}
 */
export const endOf = (node) => (node.children[0] && !node.result ? endOf(node.children[0]) : node);

/**
 * A move's number. Passes are not counted.
 * @param {TreeNode} node
 */
export const numberOf = (node) => lineTo(node).filter(({ move }) => move !== "pass").length;

/**
 * How the game ended, if it ends at this node.
 * @param {TreeNode} node
 */
export const resultOf = (node) => node.result ?? node.choices?.result ?? null;

export class Game {
  /** Counts changes to the shape of the tree. */
  revision = 0;

  /**
   * @param {TreeNode} root
   * @param {Heading} [heading]
   */
  constructor(root, heading = {}) {
    this.root = root;
    this.current = root;
    this.heading = heading;
  }

  /**
   * A loaded game, standing at its end.
   * @param {Sheet} sheet
   * @param {Step[]} steps
   */
  static fromSheet({ start, heading, opening = 0, plies = [], result }, steps) {
    const game = new Game({ move: "", board: start, children: [] }, heading);
    let placed = 0;
    for (const [index, step] of steps.entries()) {
      const node = game.play(step);
      node.given = placed < opening;
      node.ply = plies[index];
      if (step.move !== "pass") placed++;
    }
    game.current.result = result;
    return game;
  }

  /** @param {StoredGame} stored */
  static fromStored({ root, heading, path }) {
    const adopt = (/** @type {TreeNode} */ parent) => {
      for (const child of parent.children) adopt(Object.assign(child, { parent }));
    };
    adopt(root);
    const current = path.reduce((node, index) => node.children[index] ?? node, root);
    return Object.assign(new Game(root, heading), { current });
  }

  /** @returns {StoredGame} */
  toJSON() {
    /** @type {(node: TreeNode) => TreeNode} */
    const bare = (node) => ({ ...node, parent: undefined, choices: undefined, children: node.children.map(bare) });
    const path = lineTo(this.current).map((node) => node.parent?.children.indexOf(node) ?? 0);
    return { root: bare(this.root), heading: this.heading, path };
  }

  /**
   * The game as far as a node.
   * @param {TreeNode} end
   * @returns {Sheet}
   */
  sheet(end = endOf(this.root)) {
    const line = lineTo(end);
    return {
      heading: this.heading,
      start: this.root.board,
      moves: line.map((node) => node.move).join(" "),
      opening: line.filter((node) => node.given && node.move !== "pass").length,
      plies: line.map((node) => node.ply ?? {}),
      result: resultOf(end),
    };
  }

  /**
   * Goes on by a step, which starts a side line if another move was played here before.
   * @param {Step} step
   */
  play({ move, board }) {
    const parent = this.current;
    let node = parent.children.find((child) => child.move === move);
    if (!node) {
      node = { move, board, parent, children: [], clocks: parent.clocks && { ...parent.clocks } };
      parent.children.push(node);
      this.revision++;
    }
    this.current = node;
    return node;
  }

  /** Whether there is nothing but the four starting discs. */
  isBlank() {
    return this.root.children.length === 0 && squaresOf(this.root.board).replaceAll("-", "").length === 4;
  }

  /** Makes the current line the main one. */
  promote() {
    for (const node of lineTo(this.current)) {
      if (!node.parent) continue;
      node.parent.children.sort((a, b) => Number(b === node) - Number(a === node));
      node.parent.result = undefined;
    }
    this.revision++;
  }

  /** Removes the current move and all that follows it. */
  remove() {
    const { parent } = this.current;
    if (!parent) return;
    parent.children.splice(parent.children.indexOf(this.current), 1);
    this.current = parent;
    this.revision++;
  }
}
