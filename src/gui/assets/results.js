// How a set of games ended, as a bar.

import { make } from "./dom.js";
import { counted } from "./words.js";

/** @import { Side } from "./api.js" */
/** @typedef {{ games: number, wins: number, draws: number, losses: number }} Results Some games may have none. */

/** A part narrower than this, in percent, has no room for its figure. */
const LABELLED = 22;

/**
 * Black's wins, the draws and White's wins, in that order.
 * @param {Results} results
 * @param {Side} side Whose wins and losses they are.
 */
export function resultsBar({ wins, draws, losses }, side) {
  const [black, white] = side === "X" ? [wins, losses] : [losses, wins];
  const parts = Object.entries({ X: black, draw: draws, O: white }).map(([className, count]) => {
    const share = Math.round((100 * count) / (wins + draws + losses));
    const part = make("span", { className }, share >= LABELLED ? `${share}%` : "");
    part.style.flexGrow = String(count);
    return part;
  });
  const title = `${counted(black, "win")} for Black, ${counted(draws, "draw")}, ${counted(white, "win")} for White`;
  return make("span", { className: "bar", role: "img", title, ariaLabel: title }, ...parts);
}

/** The points made, in percent; empty if no game has a result. @param {Results} results */
export function scoreShare({ wins, draws, losses }) {
  const decided = wins + draws + losses;
  return decided > 0 ? `${Math.round((100 * wins + 50 * draws) / decided)}%` : "";
}
