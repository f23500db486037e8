// The Analyse view: a score on every legal move, deepening for as long as the position is in sight.

import { rest, search } from "./api.js";
import { byId, isBusy, make, setText } from "./dom.js";
import { choose, picture } from "./state.js";
import { drawTable, play } from "./table.js";
import { signed, turnOf, verdict } from "./words.js";

/** @import { Line, Report } from "./api.js" */
/** @import { SquareNote } from "./board.js" */
/** @import { View } from "./state.js" */

const LINES_SHOWN = 3;
const BOARDS_REMEMBERED = 500;
/** The lead at which the gauge is three quarters full. */
const GAUGE_DISCS = 14;

const engineOn = byId("engine-on", HTMLInputElement);
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @type {Map<string, Report>} The best that is known of recent boards, oldest first. */
const reports = new Map();
let redraw = 0;

const currentReport = () => (picture.settings.engineOn ? reports.get(picture.board) : undefined);

const rows = Array.from({ length: LINES_SHOWN }, (_, index) => {
  const onclick = () => play(currentReport()?.lines[index]?.moves[0] ?? "");
  return make("button", { onclick }, make("b", {}), make("span", {}));
});

/** @type {View} */
export const analyseView = {
  update() {
    const { board, settings } = picture;
    if (!isBusy()) engineOn.checked = settings.engineOn;
    if (!settings.engineOn || document.hidden || reports.get(board)?.done) rest();
    else search("analyse", board, { board }, (/** @type {Report} */ report) => learn(board, report));
    drawReport();
  },

  picture() {
    const lines = currentReport()?.lines ?? [];
    return { notes: Object.fromEntries(lines.map((line) => [line.moves[0], noteOf(line, lines[0])])) };
  },
};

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
  // The first depths arrive far faster than frames.
  cancelAnimationFrame(redraw);
  redraw = requestAnimationFrame(() => {
    drawReport();
    drawTable();
  });
}

/** @param {Line} line */
function basisOf({ certainty, confidence, depth }) {
  return { exact: "proven", book: "book", probable: `${confidence}%`, estimate: `depth ${depth}` }[certainty];
}

/**
 * @param {Line} line
 * @param {Line} best
 * @returns {SquareNote}
 */
function noteOf(line, best) {
  const text = signed(line.score, line.certainty === "exact");
  const isBest = line.score === best.score && line.certainty === best.certainty;
  return {
    text,
    detail: line.certainty === "estimate" ? "" : basisOf(line),
    kind: isBest ? `${line.certainty} best` : line.certainty,
    spoken: `${text}, ${basisOf(line)}${isBest ? ", best" : ""}`,
  };
}

function drawReport() {
  const report = currentReport();
  const best = report?.lines[0];
  const lead = (best?.score ?? 0) * (turnOf(picture.board) === "X" ? 1 : -1);
  const idle = picture.settings.engineOn ? "…" : "Engine off";
  setText(byId("verdict"), best ? verdict(lead, best.certainty === "exact") : idle);
  const gauge = /** @type {HTMLElement} */ (byId("gauge").firstElementChild);
  if (best || !picture.settings.engineOn) gauge.style.width = `${50 + (50 * lead) / (Math.abs(lead) + GAUGE_DISCS)}%`;

  const work = report?.nodes ? report : undefined;
  const searched = work?.lines.find((line) => line.certainty !== "book");
  const basis = searched && searched.certainty !== "estimate" ? `, ${basisOf(searched)}` : "";
  setText(byId("depth"), searched ? `${searched.depth}${basis}` : best?.certainty === "book" ? "book" : "–");
  setText(byId("nodes"), work ? compact.format(work.nodes) : "–");
  setText(byId("speed"), work ? `${compact.format(work.speed)}/s` : "–");
  rows.forEach((row, index) => {
    const line = report?.lines[index]?.moves.length ? report.lines[index] : undefined;
    row.style.visibility = line ? "" : "hidden";
    row.title = line?.moves.join(" ") ?? "";
    setText(row.children[0], line ? signed(line.score, line.certainty === "exact") : "");
    setText(row.children[1], row.title);
  });
}

byId("lines").append(...rows);
engineOn.onchange = () => choose({ engineOn: engineOn.checked });
