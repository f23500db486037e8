// A tournament's standings, exactly as its referee has worked them out.

import { drawChart } from "./chart.js";
import { make } from "./dom.js";

/** @import { Chart } from "./chart.js" */

/** @typedef {{ header: string[], rows: string[][] }} Grid */

/**
 * @typedef {object} Standings
 * @property {string} title
 * @property {number} played
 * @property {number} total
 * @property {boolean} finished
 * @property {number | null} round The Swiss round in play.
 * @property {Grid} table
 * @property {Grid | null} crosstable
 * @property {string[]} findings
 * @property {{ game: number, ending: string, text: string }[]} forfeits Each offender's latest, newest first.
 * @property {Chart[]} charts
 */

/** @param {Grid} grid */
function tableOf({ header, rows }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return make("table", {}, make("thead", {}, row("th", header)), body);
}

/** A titled part of the view. Its frame stays when its content changes, and so keeps its scrolling. */
class Part {
  #frame = make("div", {});
  #shown = "";

  /** @param {string} id @param {string} title */
  constructor(id, title) {
    this.element = make("section", { id, hidden: true }, make("h3", {}, title), this.#frame);
  }

  /**
   * @template Content
   * @param {Content[]} items
   * @param {(item: Content) => Node | Node[]} draw
   */
  show(items, draw) {
    const content = JSON.stringify(items);
    if (content !== this.#shown) this.#frame.replaceChildren(...items.flatMap(draw));
    this.#shown = content;
    this.element.hidden = items.length === 0;
  }
}

export const parts = {
  table: new Part("live-table", "Standings"),
  findings: new Part("live-findings", "Findings"),
  forfeits: new Part("live-forfeits", "Forfeits"),
  charts: new Part("live-charts", "Over time"),
  crosstable: new Part("live-crosstable", "Crosstable"),
};

/** @param {Standings | null} standings */
export function drawStandings(standings) {
  const { table, crosstable, findings = [], forfeits = [], charts = [] } = standings ?? {};
  parts.table.show(table ? [table] : [], tableOf);
  parts.table.element.style.setProperty("--rows", String(table?.rows.length ?? 0));
  parts.crosstable.show(crosstable ? [crosstable] : [], tableOf);
  parts.findings.show(findings, (line) => make("p", {}, line));
  parts.forfeits.show(forfeits, ({ game, ending, text }) =>
    make("p", {}, make("b", {}, ending), ` Game ${game}: ${text}`),
  );
  parts.charts.show(charts, drawChart);
}
