// The Play view: people and computers take turns, and each move made here becomes the main line.

import { ask, complain, rest, search } from "./api.js";
import { flagFell, runClock } from "./clock.js";
import { button, byId, dialogForm, setText } from "./dom.js";
import { advance, changed, gameOf, replaceGame, state, withStep } from "./state.js";
import { lineTo, resultOf } from "./tree.js";
import { SIDE_NAMES, SIDES, turnOf } from "./words.js";

/** @import { Report, Setup, Step } from "./api.js" */
/** @import { View } from "./state.js" */
/** @import { TreeNode } from "./tree.js" */

/** The least time between moves, so that the discs finish turning. No clock is charged for the wait. */
const PACE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 550;

/** @type {{ node: TreeNode, move?: string } | undefined} The hint that was asked for, and its answer. */
let hint;
/** @type {TreeNode | undefined} Where the computer may make one move although the game is paused. */
let stepAt;
/** @type {TreeNode | undefined} Where the computer has chosen, and is waiting for the discs. */
let decidedAt;

/** @param {TreeNode} node */
const isHumanAt = (node) => state.players[turnOf(node.board)] === "human";

const increment = () => state.game.heading.clocks?.[0]?.increment ?? 0;

const isLive = (node = state.game.current) => !resultOf(node) && (!state.paused || stepAt === node);

/** @type {View} */
export const playView = {
  update() {
    const node = state.game.current;
    const thinking = isLive() && !isHumanAt(node) && decidedAt !== node;
    // A person's clock waits for the first move of the game.
    const begun = lineTo(node).some((played) => !played.given);
    runClock(node.children.length === 0 && (thinking || (isLive() && isHumanAt(node) && begun)) ? node : undefined);
    if (thinking) think(node);
    else if (hint?.node === node && !hint.move) findHint(hint);
    else rest();
    drawPanel();
  },

  picture() {
    const node = state.game.current;
    const notes = hint?.node === node && hint.move ? { [hint.move]: { text: "Hint", kind: "best" } } : {};
    return isHumanAt(node) && !resultOf(node) ? { notes } : { notes, legal: [] };
  },

  status() {
    const node = state.game.current;
    const side = SIDE_NAMES[turnOf(node.board)];
    if (hint?.node === node) return hint.move ? `${side} to move. Try ${hint.move}.` : "Looking for a hint…";
    if (isHumanAt(node)) return undefined;
    return isLive() ? `${side} is thinking…` : `Paused, with ${side} to move.`;
  },

  select(square) {
    const node = state.game.current;
    if (!isHumanAt(node) || resultOf(node)) return;
    withStep(square, (step) => {
      state.paused = false;
      commit(step);
    });
  },
};

function drawPanel() {
  const node = state.game.current;
  const over = resultOf(node) !== null;
  for (const side of SIDES) byId(`player-${side}`, HTMLSelectElement).value = state.players[side];
  setText(button("pause"), state.paused ? "Resume" : "Pause");
  button("pause").disabled = over || (!node.clocks && SIDES.every((side) => state.players[side] === "human"));
  button("step").disabled = over || isHumanAt(node) || !state.paused;
  button("hint").disabled = over || !isHumanAt(node);
  button("undo").disabled = !undoTarget();
}

/** @param {TreeNode} node */
function think(node) {
  const turn = turnOf(node.board);
  const [strategy, level] = state.players[turn].split(" ");
  const clock = node.clocks && { remaining: Math.floor(node.clocks[turn]), increment: increment() };
  const body = { board: node.board, strategy, level, clock, time: state.thinking };
  const due = performance.now() + PACE_MS;
  search("play", `${node.board} ${state.players[turn]}`, body, (/** @type {Report} */ { lines, done }) => {
    if (!done) return;
    decidedAt = node;
    changed();
    setTimeout(() => {
      decidedAt = undefined;
      const wanted = state.view === "play" && state.game.current === node && isLive() && !isHumanAt(node);
      if (wanted && lines[0].moves[0]) withStep(lines[0].moves[0], commit);
      else changed();
    }, due - performance.now());
  });
}

/** @param {NonNullable<typeof hint>} asked */
function findHint(asked) {
  search("hint", asked.node.board, { board: asked.node.board }, (/** @type {Report} */ { lines, done }) => {
    if (!done) return;
    asked.move = lines[0].moves[0];
    changed();
  });
}

/** @param {Step} step */
function commit(step) {
  const { game } = state;
  const from = game.current;
  runClock();
  if (!flagFell(from)) {
    advance(step);
    game.promote();
    const turn = turnOf(from.board);
    if (from.clocks) game.current.clocks = { ...from.clocks, [turn]: from.clocks[turn] + increment() };
    nameThePlayers();
  }
  hint = stepAt = undefined;
  changed();
}

function nameThePlayers() {
  const names = SIDES.map((side) => byId(`player-${side}`, HTMLSelectElement).selectedOptions[0]?.text);
  state.game.heading = { ...state.game.heading, names };
}

/** The last position in which a person chose a move; between computers, the last in which either did. */
function undoTarget() {
  const anyHuman = SIDES.some((side) => state.players[side] === "human");
  const chosen = lineTo(state.game.current).filter((node) => node.move !== "pass" && !node.given);
  return chosen.map((node) => node.parent).findLast((node) => node && (!anyHuman || isHumanAt(node)));
}

function undo() {
  const { game } = state;
  const target = undoTarget();
  if (!target) return;
  while (game.current !== target && game.current.children.length === 0) game.remove();
  game.current = target;
  state.paused ||= !isHumanAt(target);
  changed();
}

/** @param {FormData} form */
async function newGame(form) {
  const number = (/** @type {string} */ name) => Number(form.get(name));
  const game = await gameOf(
    await ask("start", { size: form.get("size"), balanced: form.get("opening") === "balanced" }),
  );
  const clock = {
    remaining: Math.round(number("minutes") * 60_000),
    increment: Math.round(number("increment") * 1000),
  };
  if (clock.remaining > 0) {
    game.heading.clocks = [clock, clock];
    game.current.clocks = { X: clock.remaining, O: clock.remaining };
  }
  replaceGame(game, { paused: false, thinking: Math.round(number("thinking") * 1000) });
  nameThePlayers();
  changed();
}

/** @param {Setup} setup */
export function listPlayers({ strategies, levels }) {
  for (const side of SIDES) {
    const select = byId(`player-${side}`, HTMLSelectElement);
    const numbers = Array.from({ length: levels }, (_, index) => index + 1);
    select.append(
      new Option("Human", "human"),
      ...numbers.map((level) => new Option(`Outflank level ${level}`, `custom ${level}`)),
      ...strategies.filter((name) => name !== "custom").map((name) => new Option(name, name)),
    );
    select.value = state.players[side];
    select.onchange = () => {
      state.players[side] = select.value;
      // A game that is only being looked at keeps its own names.
      if (!state.paused) nameThePlayers();
      changed();
    };
  }
  if (state.game.isBlank()) nameThePlayers();
}

const { dialog, form } = dialogForm("new-dialog");
form.onsubmit = () => newGame(new FormData(form)).catch(complain);
button("new-game").onclick = () => dialog.showModal();
button("undo").onclick = undo;
button("hint").onclick = () => {
  hint = { node: state.game.current };
  changed();
};
button("pause").onclick = () => {
  state.paused = !state.paused;
  changed();
};
button("step").onclick = () => {
  stepAt = state.game.current;
  changed();
};
