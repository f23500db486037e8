// What the engine has found about the boards that were analysed, and the search that goes on adding to it.

import { rest, search } from "./api.js";
import { picture } from "./state.js";
import { signed } from "./words.js";

/** @import { Line, Report } from "./api.js" */

const BOARDS_REMEMBERED = 500;

/** @type {Map<string, Report>} The best that is known of recent boards, oldest first. */
const reports = new Map();
/** Counts the times that all was forgotten, so that a search from before then is not taken for the one wanted. */
let generation = 0;
let redraw = 0;

export const currentReport = () => (picture.settings.engineOn ? reports.get(picture.board) : undefined);

/** @param {Line | undefined} line */
export const scoreOf = (line) => (line ? signed(line.score, line.certainty === "exact") : "");

/**
 * Analyses the board on show, unless there is no need.
 * @param {() => void} draw Called when more is known.
 */
export function analyse(draw) {
  const { board, settings } = picture;
  if (!settings.engineOn || document.hidden || reports.get(board)?.done) return rest();
  search("analyse", `${generation} ${board}`, { board }, (/** @type {Report} */ report) => {
    learn(board, report);
    // The first depths arrive far faster than frames.
    cancelAnimationFrame(redraw);
    redraw = requestAnimationFrame(draw);
  });
}

/** Reports hold the book's scores, and so go out of date with it. */
export function forgetReports() {
  reports.clear();
  generation++;
}

/**
 * Keeps a report, unless an earlier visit to the board saw deeper.
 * @param {string} board
 * @param {Report} report
 */
function learn(board, report) {
  const deepest = (/** @type {Report} */ { lines }) =>
    Math.max(0, ...lines.filter((line) => line.certainty !== "book").map((line) => line.depth));
  const known = reports.get(board);
  if (known && !report.done && deepest(known) > deepest(report)) return;
  reports.delete(board);
  reports.set(board, report);
  if (reports.size > BOARDS_REMEMBERED) reports.delete(reports.keys().next().value ?? "");
}
