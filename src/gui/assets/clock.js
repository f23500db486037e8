// The clocks' faces. The desk keeps the time; between its answers the running face counts down by itself.

import { isOnline } from "./api.js";
import { byId, setText } from "./dom.js";
import { thinkingTime } from "./play.js";
import { picture, refresh } from "./state.js";
import { clockText, SIDES, turnOf } from "./words.js";

const TICK_MS = 100;
const LOW_MS = 10_000;
/** With no answer for longer than this, the program is stopped, and so is its clock. */
const SILENCE_MS = 1500;

/** The clocks as they were last told, and the side whose turn it then was. */
let told = { clocks: /** @type {(number | null)[]} */ ([]), turn: "", at: 0 };
let timer = 0;

export function drawClocks() {
  const { clocks, isTicking, board, turn } = picture;
  if (clocks !== told.clocks) told = { clocks, turn: turnOf(board), at: performance.now() };
  const isRunning = isTicking && isOnline();
  const used = turn ? thinkingTime() : Math.min(performance.now() - told.at, SILENCE_MS);
  for (const [index, side] of SIDES.entries()) {
    const [face, ms] = [byId(`side-${side}`).children[2], clocks[index]];
    const left = ms === null ? Infinity : Math.max(ms - (isRunning && side === told.turn ? used : 0), 0);
    setText(face, ms === null ? "" : clockText(left));
    face.classList.toggle("low", left < LOW_MS);
    if (left === 0 && isRunning && !turn && ms !== 0) refresh();
  }
  clearTimeout(timer);
  if (isRunning) timer = window.setTimeout(drawClocks, TICK_MS);
}
