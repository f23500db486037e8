// What this tab is showing. Whoever alters it calls `changed`, and every part of the page then draws itself from
// it. It is kept in session storage, which outlives a reload and belongs to one tab.

import { ask, complain, connection } from "./api.js";
import { toast } from "./dom.js";
import { Game } from "./tree.js";

/** @import { Sheet, Side, Step } from "./api.js" */
/** @import { BoardPicture } from "./board.js" */
/** @import { TreeNode } from "./tree.js" */

/** @typedef {"play" | "analyse" | "edit" | "review" | "watch"} ViewName */

/**
 * @typedef {object} View One way of using the board, with its own panel.
 * @property {() => void} update Draws the panel, and starts or stops the search that the view needs.
 * @property {() => Partial<BoardPicture>} [picture] What it adds to the board.
 * @property {() => string | undefined} [status] What it says in place of "Black to move".
 * @property {(square: string, index: number) => void} [select] Answers a click on a square.
 * @property {() => void} [enter]
 */

/** The number rises whenever the stored form changes. */
const STORAGE_KEY = "outflank.1";

const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");

export const state = {
  view: /** @type {ViewName} */ ("play"),
  /** "human", a strategy, or a strategy and its level. */
  players: /** @type {Record<Side, string>} */ ({ X: "human", O: "custom 3" }),
  /** Milliseconds for a computer's move when there is no clock. */
  thinking: 1000,
  /** Holds the computer and the clocks. */
  paused: false,
  /** The folder or file that the game came from, and its number there. */
  origin: { source: "", number: 0 },
  .../** @type {{}} */ (stored),
  game: stored ? Game.fromStored(stored.game) : Game.fromSheet(await ask("start", { size: "8" }), []),
};

/** Whether this is the tab's first visit, not a reload. */
export const isNewTab = !stored;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  const { game } = state;
  const node = game.current;
  const forced = node.choices?.steps[0];
  if (forced?.move === "pass" && node.children.length === 0 && !node.result) {
    game.play(forced);
    changed();
    return;
  }
  if (!node.choices) choicesAt(node).then(() => node === state.game.current && changed(), complain);
  for (const listener of listeners) listener();
  store();
}

function store() {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(state));
}

/** @param {TreeNode} node */
async function choicesAt(node) {
  node.choices ??= await ask("choices", { board: node.board });
  return node.choices;
}

/**
 * Hands a move's step to `play`, if the move is legal and the board has not changed meanwhile.
 * @param {string} move
 * @param {(step: Step) => void} play
 */
export function withStep(move, play) {
  const node = state.game.current;
  choicesAt(node).then(({ steps }) => {
    const step = steps.find((step) => step.move === move);
    if (step && node === state.game.current) play(step);
  }, complain);
}

/**
 * Plays a step, and the pass that is known to follow it.
 * @param {Step} step
 */
export function advance(step) {
  const next = state.game.play(step).children[0];
  if (next?.move === "pass") state.game.current = next;
}

/**
 * Tries a move without disturbing the main line.
 * @param {string} move
 */
export function explore(move) {
  withStep(move, (step) => {
    advance(step);
    goTo(state.game.current);
  });
}

/**
 * Shows another point of the game. Looking back holds the computer and the clocks.
 * @param {TreeNode | undefined} node
 */
export function goTo(node) {
  if (!node) return;
  state.game.current = node;
  state.paused = true;
  changed();
}

/**
 * Changes to another game. If the old one was the user's own work, it can be brought back.
 * @param {Game} game
 * @param {Partial<typeof state>} others What else changes with it.
 */
export function replaceGame(game, others) {
  const before = { ...state };
  Object.assign(state, { game, paused: true, origin: { source: "", number: 0 } }, others);
  changed();
  if (before.game.isBlank() || before.game.revision === loadedAt.get(before.game)) return;
  const run = () => {
    Object.assign(state, before, { paused: true, view: before.view === "edit" ? "analyse" : before.view });
    changed();
  };
  toast("The previous game was put away.", { label: "Bring it back", run });
}

/** @type {WeakMap<Game, number>} The revision at which each loaded game was still as its file has it. */
const loadedAt = new WeakMap();

/** @param {Sheet} sheet */
export async function gameOf(sheet) {
  const game = Game.fromSheet(sheet, await ask("replay", sheet));
  loadedAt.set(game, game.revision);
  return game;
}

connection.addEventListener("reconnect", changed);
document.addEventListener("visibilitychange", changed);
window.addEventListener("pagehide", store);
