// The Analyse view: a score on every legal move, deepening for as long as the position is in sight. Beside the board is
// one of three panes: the engine's lines, the explorer or the book.

import { updateBook } from "./book.js";
import { all, byId, isBusy, make, setText } from "./dom.js";
import { drawScores, updateExplorer } from "./explorer.js";
import { analyse, currentReport, scoreOf } from "./reports.js";
import { choose, picture } from "./state.js";
import { drawTable, play } from "./table.js";
import { turnOf, verdict } from "./words.js";

/** @import { Line } from "./api.js" */
/** @import { SquareNote } from "./board.js" */
/** @import { View } from "./state.js" */

const LINES_SHOWN = 3;
/** The lead at which the gauge is three quarters full. */
const GAUGE_DISCS = 14;

const engineOn = byId("engine-on", HTMLInputElement);
const panes = /** @type {HTMLInputElement[]} */ (all("#panes input"));
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const rows = Array.from({ length: LINES_SHOWN }, (_, index) => {
  const onclick = () => play(currentReport()?.lines[index]?.moves[0] ?? "");
  return make("button", { onclick }, make("b", {}), make("span", {}));
});

/** @type {View} */
export const analyseView = {
  update() {
    const { engineOn: isOn, pane } = picture.settings;
    if (!isBusy()) engineOn.checked = isOn;
    for (const radio of panes) {
      if (!isBusy()) radio.checked = radio.value === pane;
      byId(`${radio.value}-pane`).hidden = radio.value !== pane;
    }
    analyse(() => {
      drawReport();
      drawScores();
      drawTable();
    });
    drawReport();
    if (pane === "explorer") updateExplorer();
    if (pane === "book") updateBook();
  },

  picture() {
    const lines = currentReport()?.lines ?? [];
    return { notes: Object.fromEntries(lines.map((line) => [line.moves[0], noteOf(line, lines[0])])) };
  },
};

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
  const text = scoreOf(line);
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
    setText(row.children[0], scoreOf(line));
    setText(row.children[1], row.title);
  });
}

byId("lines").append(...rows);
for (const radio of panes) {
  radio.onchange = () => choose({ pane: radio.value });
  // After a click the arrow keys step through the game, not the panes.
  radio.addEventListener("click", ({ detail }) => detail > 0 && radio.blur());
}
engineOn.onchange = () => choose({ engineOn: engineOn.checked });
