// How a set of games ended, as a bar.

import { make } from "./dom.js";
import { counted, figure } from "./words.js";

/** @import { Side } from "./api.js" */
/** @typedef {{ games: number, wins: number, draws: number, losses: number }} Results Some games may have none. */

/** @param {Results} results */
export const inWords = ({ wins, draws, losses }) =>
  `${figure(wins)} won, ${figure(draws)} drawn, ${figure(losses)} lost`;

/** A player's wins, draws and losses. @param {Results} results */
export const playerBar = (results) =>
  bar({ won: results.wins, drawn: results.draws, lost: results.losses }, inWords(results));

/**
 * Black's wins, the draws and White's wins, in that order.
 * @param {Results} results
 * @param {Side} side Whose wins and losses they are.
 */
export function sidesBar({ wins, draws, losses }, side) {
  const [X, O] = side === "X" ? [wins, losses] : [losses, wins];
  const title = `${counted(X, "win")} for Black, ${counted(draws, "draw")}, ${counted(O, "win")} for White`;
  return bar({ X, drawn: draws, O }, title);
}

/**
 * @param {Record<string, number>} counts By their style.
 * @param {string} title
 */
function bar(counts, title) {
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  const parts = Object.entries(counts).map(([className, count]) => {
    const part = make("span", { className }, make("span", {}, count ? `${Math.round((100 * count) / total)}%` : ""));
    part.style.flexGrow = String(count);
    return part;
  });
  return make("span", { className: "bar", role: "img", title, ariaLabel: title }, ...parts);
}

/** The points made, in percent; empty if no game has a result. @param {Results} results */
export function scoreShare({ wins, draws, losses }) {
  const decided = wins + draws + losses;
  return decided > 0 ? `${Math.round((100 * wins + 50 * draws) / decided)}%` : "";
}
