// The Analyse view: a score on every legal move, deepening for as long as the position is in sight.

import { rest, search } from "./api.js";
import { button, byId, make, setText, toast } from "./dom.js";
import { changed, explore, goTo, state } from "./state.js";
import { drawTable } from "./table.js";
import { lineTo } from "./tree.js";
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

const currentReport = () => (engineOn.checked ? reports.get(state.game.current.board) : undefined);

const rows = Array.from({ length: LINES_SHOWN }, (_, index) => {
  const onclick = () => explore(currentReport()?.lines[index]?.moves[0] ?? "");
  return make("button", { onclick }, make("b", {}), make("span", {}));
});

/** @type {View} */
export const analyseView = {
  update() {
    const { current } = state.game;
    const { board } = current;
    if (!engineOn.checked || document.hidden || reports.get(board)?.done) rest();
    else search("analyse", board, { board }, (/** @type {Report} */ report) => learn(board, report));
    button("promote").disabled = lineTo(current).every(
      (node) => node.parent?.children[0] === node && !node.parent.result,
    );
    button("delete").disabled = !current.parent;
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
  const lead = (best?.score ?? 0) * (turnOf(state.game.current.board) === "X" ? 1 : -1);
  const idle = engineOn.checked ? "…" : "Engine off";
  setText(byId("verdict"), best ? verdict(lead, best.certainty === "exact") : idle);
  const gauge = /** @type {HTMLElement} */ (byId("gauge").firstElementChild);
  if (best || !engineOn.checked) gauge.style.width = `${50 + (50 * lead) / (Math.abs(lead) + GAUGE_DISCS)}%`;

  const searched = report?.lines.find((line) => line.certainty !== "book");
  const basis = searched && searched.certainty !== "estimate" ? `, ${basisOf(searched)}` : "";
  setText(byId("depth"), searched ? `${searched.depth}${basis}` : best ? "book" : "–");
  setText(byId("nodes"), report ? compact.format(report.nodes) : "–");
  setText(byId("speed"), report ? `${compact.format(report.speed)}/s` : "–");
  rows.forEach((row, index) => {
    const line = report?.lines[index]?.moves.length ? report.lines[index] : undefined;
    row.style.visibility = line ? "" : "hidden";
    row.title = line?.moves.join(" ") ?? "";
    setText(row.children[0], line ? signed(line.score, line.certainty === "exact") : "");
    setText(row.children[1], row.title);
  });
}

function deleteMove() {
  const { game } = state;
  // A forced pass would only come back, so it goes with the move that forced it.
  if (game.current.move === "pass") game.current = game.current.parent ?? game.current;
  const removed = game.current;
  const siblings = removed.parent?.children ?? [];
  const place = siblings.indexOf(removed);
  game.remove();
  goTo(game.current);
  if (removed.children.length === 0 || place < 0) return;
  const run = () => {
    siblings.splice(place, 0, removed);
    game.revision++;
    changed();
  };
  toast(`Deleted ${removed.move} and the moves after it.`, { label: "Bring them back", run });
}

byId("lines").append(...rows);
engineOn.checked = true;
engineOn.onchange = changed;
button("delete").onclick = deleteMove;
button("promote").onclick = () => {
  state.game.promote();
  changed();
};
