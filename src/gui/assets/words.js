// Boards, scores and times as the page writes them.

/** @import { Side } from "./api.js" */

export const SIDES = /** @type {const} */ (["X", "O"]);
export const SIDE_NAMES = { X: "Black", O: "White" };

/** A player's name as a narrow space can show it. @param {string} name */
export const shortName = (name) => name.replace("Outflank level", "Level");

/** A path as it is typed in a terminal. @param {string} path */
export const shellWord = (path) => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);

/** @param {string} transcript */
export const movesIn = (transcript) => transcript.match(/[a-j]/g)?.length ?? 0;

/** @param {string} board */
export const squaresOf = (board) => board.slice(0, -2);

/** @param {string} board */
export const turnOf = (board) => /** @type {Side} */ (board.at(-1));

/** @param {number} count */
export const figure = (count) => count.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A score with its sign: whole if it is proven, otherwise to a tenth of a disc.
 * @param {number} score
 * @param {boolean} exact
 */
export function signed(score, exact) {
  const size = Math.abs(score).toFixed(exact ? 0 : 1);
  return Number(size) === 0 ? size : `${score < 0 ? "−" : "+"}${size}`;
}

/**
 * Who leads, and by how much.
 * @param {number} score For Black.
 * @param {boolean} exact
 */
export function verdict(score, exact) {
  const [leader, lead] = [score > 0 ? "Black" : "White", Math.abs(score)];
  if (exact) return score === 0 ? "A draw" : `${leader} wins by ${lead}`;
  return lead < 0.05 ? "Level" : `${leader} ${signed(lead, false)}`;
}

/**
 * Minutes and seconds, with tenths in the last ten seconds.
 * @param {number} ms
 */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${text}.${Math.floor(ms / 100) % 10}` : text;
}
