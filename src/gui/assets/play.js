// The Play view. The desk says when it is a computer's turn; this fetches the move and hands it over.

import { rest, search } from "./api.js";
import { button, byId, setText, setValue } from "./dom.js";
import { act, changed, picture } from "./state.js";
import { SIDES, shortName } from "./words.js";

/** @import { Picture, Report, Setup } from "./api.js" */
/** @import { View } from "./state.js" */

/** The least time between moves, so that the discs finish turning. No clock is charged for the wait. */
const PACE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 550;

/** @type {{ board: string, move?: string } | undefined} The hint that was asked for, and its answer. */
let hint;
/** @type {{ key: string, since: number, ms?: number } | undefined} The computer's search, and what it took. */
let thought;

/** How long the computer has searched for the move in hand. */
export const thinkingTime = () => (thought ? (thought.ms ?? performance.now() - thought.since) : 0);

/** @type {View} */
export const playView = {
  update() {
    if (hint?.board !== picture.board) hint = undefined;
    if (!picture.turn) thought = undefined;
    if (picture.turn) think(picture.turn);
    else if (hint && !hint.move) findHint(hint);
    else rest();
    for (const [index, side] of SIDES.entries()) {
      setValue(byId(`player-${side}`, HTMLSelectElement), picture.players[index]);
    }
    setText(button("pause"), picture.isPaused ? "Resume" : "Pause");
  },

  picture: () => ({ notes: hint?.move ? { [hint.move]: { text: "Hint", kind: "best" } } : {} }),

  status: () => hint && (hint.move ? `${picture.status} Try ${hint.move}.` : "Looking for a hint…"),
};

/** @param {NonNullable<Picture["turn"]>} turn */
function think(turn) {
  const key = `${picture.game} ${turn.board} ${turn.player}`;
  if (thought?.key !== key) thought = { key, since: performance.now() };
  const own = thought;
  const answer = (/** @type {Report} */ { lines: [{ moves, score, depth }], ms }) => {
    own.ms = ms;
    const reply = { board: turn.board, square: moves[0], ms, ...(depth > 0 && { score, depth }) };
    setTimeout(() => own === thought && act("reply", reply), own.since + PACE_MS - performance.now());
  };
  search("play", key, turn, answer, () => act("pause"));
}

/** @param {NonNullable<typeof hint>} asked */
function findHint(asked) {
  const settle = (/** @type {string | undefined} */ move) => {
    hint = move ? { ...asked, move } : undefined;
    changed();
  };
  search(
    "hint",
    asked.board,
    asked,
    (/** @type {Report} */ { lines }) => settle(lines[0].moves[0]),
    () => settle(undefined),
  );
}

/** @param {Setup} setup */
export function listPlayers({ players }) {
  for (const color of SIDES) {
    const select = byId(`player-${color}`, HTMLSelectElement);
    select.append(...players.map((name) => new Option(shortName(name), name)));
    select.onchange = () => act("seat", { color, player: select.value });
  }
}

button("hint").onclick = () => {
  if (picture.can.includes("hint")) hint = { board: picture.board };
  changed();
};
button("pause").onclick = () => act(picture.isPaused ? "resume" : "pause");
