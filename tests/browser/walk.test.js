// A seeded random walk of moves, steps, edits, undos, reloads and restarts. After each, the page must agree with a
// plain model of the rules and the tree that shares no code with the program. SEED=N takes another walk.

import assert from "node:assert/strict";
import test from "node:test";
import * as user from "./harness.js";

const { serve, visit } = await user.suite();

const SIDE = 6;
const STEPS = 150;
/** Eight squares are left, so that passes and the end of the game are soon met. */
const START = "-XOOO-OOXXO-XOXOXX-XOXOXOOXXO--XOO-- X";

/** @typedef {{ move: string, board: string, children: Node[] }} Node */
/** @typedef {{ root: Node, at: string[], end: string[] }} State Lines are lists of moves. */

/** The board after each legal move. @param {string} board */
function placements(board) {
  const [own, other] = board.endsWith("X") ? "XO" : "OX";
  /** @type {(x: number, y: number) => string | false} */
  const at = (x, y) => x >= 0 && x < SIDE && y >= 0 && y < SIDE && board[y * SIDE + x];
  /** @type {Record<string, string>} */
  const found = {};
  for (let index = 0; index < SIDE * SIDE; index++) {
    const [x, y, after] = [index % SIDE, Math.floor(index / SIDE), [...board]];
    for (let way = 0; way < 9 && at(x, y) === "-"; way++) {
      const [right, down] = [(way % 3) - 1, Math.floor(way / 3) - 1];
      let reach = 1;
      while (at(x + reach * right, y + reach * down) === other) reach++;
      if (reach === 1 || at(x + reach * right, y + reach * down) !== own) continue;
      while (reach--) after[index + reach * (down * SIDE + right)] = own;
    }
    if (after[index] !== board[index]) found[`${"abcdef"[x]}${y + 1}`] = after.slice(0, -1).join("") + other;
  }
  return found;
}

class Model {
  /** @type {State} */
  now = { root: { move: "", board: START, children: [] }, at: [], end: [] };
  /** @type {{ past: State[], future: State[] }} */
  history = { past: [], future: [] };

  /** @type {(line?: string[]) => Node} */
  node = (line = this.now.at) =>
    line.reduce((node, move) => /** @type {Node} */ (node.children.find((each) => each.move === move)), this.now.root);

  isMain = (line = this.now.at) => line.every((move, index) => this.now.end[index] === move);

  /** @param {() => void} change */
  edit(change) {
    const [before, text] = [structuredClone(this.now), this.text()];
    change();
    if (this.text() === text && String(this.now.end) === String(before.end)) return;
    this.history = { past: [...this.history.past, before], future: [] };
  }

  /** @type {(from: "past" | "future", to: "past" | "future") => void} */
  travel(from, to) {
    const state = this.history[from].pop();
    if (!state) return;
    this.history[to].push(this.now);
    this.now = state;
  }

  /** The game was entered here, so a move at its end goes on with it. @type {(move: string, board: string) => void} */
  play(move, board) {
    const [{ children }, wasEnd] = [this.node(), String(this.now.at) === String(this.now.end)];
    if (!children.some((child) => child.move === move)) children.push({ move, board, children: [] });
    this.now.at = [...this.now.at, move];
    if (wasEnd) this.endAt(this.now.at);
    const passed = board.slice(0, -1) + (board.endsWith("X") ? "O" : "X");
    const [own, other] = [board, passed].map((each) => Object.keys(placements(each)).length);
    if (own === 0 && other > 0) this.play("pass", passed);
  }

  /** @param {string[]} line */
  endAt(line) {
    for (const [depth, move] of line.entries()) {
      this.node(line.slice(0, depth)).children.sort((a, b) => Number(b.move === move) - Number(a.move === move));
    }
    this.now.end = line;
  }

  promote() {
    if (this.isMain()) return;
    const line = [...this.now.at];
    while (this.node(line).children[0]) line.push(this.node(line).children[0].move);
    this.endAt(line);
  }

  delete() {
    const doomed = this.now.at.slice(0, this.now.at.findLastIndex((move) => move !== "pass") + 1);
    if (doomed.length === 0) return;
    this.now.at = doomed.slice(0, -1);
    this.node().children = this.node().children.filter((child) => child.move !== doomed.at(-1));
    if (this.isMain(doomed)) this.now.end = this.now.at;
  }

  /** @type {(node?: Node, left?: number) => string} The moves as the page lists them; `left` are in this line. */
  text(node = this.now.root, left = this.now.end.length) {
    const aside = (/** @type {Node} */ side) => `(${`${side.move} ${this.text(side, Infinity)}`.trim()})`;
    const [first, ...others] = node.children;
    if (left === 0 || !first) return node.children.map(aside).join(" ");
    return [first.move, ...others.map(aside), this.text(first, left - 1)].join(" ").trim();
  }
}

test("a random walk agrees with the model at every step", async (t) => {
  let seed = Number(process.env.SEED ?? 1);
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => {
    seed = (seed * 48271) % 0x7fffffff;
    return choices[(seed >> 4) % choices.length];
  };
  const [model, first] = [new Model(), await serve(t)];
  const page = await visit(t, first);
  await user.paste(page, START);
  let server = first;

  /** @type {Record<string, () => Promise<unknown>>} */
  const deeds = {
    async play() {
      const [move, board] = pick(Object.entries(placements(model.node().board))) ?? [];
      if (!move) return;
      model.edit(() => model.play(move, board));
      await user.clickMoves(page, move);
    },
    back() {
      model.now.at = model.now.at.slice(0, -1);
      return user.keys(page, "ArrowLeft");
    },
    forward() {
      model.now.at = model.now.at.concat(model.node().children[0]?.move ?? []);
      return user.keys(page, "ArrowRight");
    },
    promote() {
      model.edit(() => model.promote());
      return user.keys(page, "m");
    },
    delete() {
      model.edit(() => model.delete());
      return user.keys(page, "Delete");
    },
    undo() {
      model.travel("past", "future");
      return user.keys(page, "u");
    },
    redo() {
      model.travel("future", "past");
      return user.keys(page, "r");
    },
    reload: () => user.reload(page),
    async restart() {
      // An edit is saved at once, but a step only within a second or on leaving.
      await user.reload(page);
      await server.stop();
      server = /** @type {typeof first} */ (await server.again());
      await user.reload(page);
    },
  };
  const odds = { play: 14, back: 9, forward: 2, promote: 3, delete: 2, undo: 5, redo: 4, reload: 2, restart: 1 };
  const bag = Object.entries(odds).flatMap(([deed, count]) => Array(count).fill(deed));
  const done = [];
  while (done.length < STEPS) {
    done.push(pick(bag));
    await deeds[done.at(-1)]();
    const legal = await page.$$eval(".legal", (cells) => cells.map((cell) => cell.getAttribute("data-square")));
    const { board } = model.node();
    assert.deepEqual(
      [await user.moves(page), await user.squares(page), legal],
      [model.text(), board.slice(0, -2), Object.keys(placements(board))],
      `after ${done.join(" ")}`,
    );
  }
  assert.deepEqual(new Set(done), new Set(bag), "the walk tried everything");
});
