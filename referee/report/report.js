// Draws the charts and replays the games of the referee's report, from the data that page.rs puts in the page.
// Names and engines' output are only ever set as text.

import { BoardView } from "../../src/gui/assets/board.js";

/**
 * A move: the mover (0 is Black), the square played and then those flipped, and for a move that an engine chose,
 * its milliseconds, score and depth.
 * @typedef {[number, number[], number | null, number | null, number | null]} Turn
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string[]} names Black, then White.
 * @property {number[]} discs
 * @property {string} termination
 * @property {string | null} reason
 * @property {string[]} lastLines
 * @property {string} start The squares before the first move.
 * @property {Turn[]} turns
 */

/** @typedef {{games: number, elo: number[], low: number | null, high: number | null, llr: number | null}} Sample */
/** @typedef {{label?: string, color: string, dashed?: boolean, points: [number, number | null][]}} Curve */

const PAGE_LENGTH = 20;
const COLOR_NAMES = ["Black", "White"];
const PLOT = { width: 500, height: 230, left: 52, right: 480, top: 12, bottom: 206 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{games: Game[], names: string[], history: Sample[], bounds: number[] | null}} */
const data = JSON.parse(byId("data").textContent ?? "");

/**
 * Hues a golden angle apart stay distinct for any number of engines.
 * @param {number} index
 */
const hue = (index) => `oklch(0.62 0.14 ${160 + 137.5 * index})`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Round ticks that span zero and the values, and the function that places a value between two pixels.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function axis(values, from, to) {
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const span = most - least || 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const step = power * ([1, 2, 5].find((factor) => span / (power * factor) <= 6) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(6))),
    place: (/** @type {number} */ value) => from + ((value / step - first) / count) * (to - from),
  };
}

/**
 * A line chart, or nothing if no curve has a point.
 * @param {string} title
 * @param {Curve[]} curves
 */
function chart(title, curves) {
  const known = (/** @type {Curve} */ curve) => curve.points.flatMap(([x, y]) => (y === null ? [] : [{ x, y }]));
  const points = curves.flatMap(known);
  if (points.length === 0) return [];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [across, up] = [axis(xs, PLOT.left, PLOT.right), axis(ys, PLOT.bottom, PLOT.top)];
  const plot = svg("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": title });
  for (const tick of up.ticks) {
    const y = up.place(tick);
    plot.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y }));
    plot.append(svg("text", { x: PLOT.left - 8, y: y + 4, "text-anchor": "end" }, String(tick)));
  }
  for (const tick of across.ticks.filter(Number.isInteger)) {
    plot.append(svg("text", { x: across.place(tick), y: PLOT.height - 6, "text-anchor": "middle" }, String(tick)));
  }
  const legend = html("div");
  legend.className = "legend";
  for (const curve of curves) {
    const places = known(curve).map(({ x, y }) => `${across.place(x)},${up.place(y)}`);
    // The first point is given twice, so that a curve of one point shows as a dot.
    const points = [...places.slice(0, 1), ...places].join(" ");
    plot.append(svg("polyline", { points, stroke: curve.color, "stroke-dasharray": curve.dashed ? "1 5" : "none" }));
    if (curve.label === undefined) continue;
    const mark = html("span", curve.dashed ? "┄ " : "━ ");
    mark.style.color = curve.color;
    legend.append(html("span", mark, curve.label));
  }
  return [html("figure", html("figcaption", title), plot, legend)];
}

/**
 * @param {(sample: Sample) => number | null | undefined} value
 * @returns {Curve["points"]}
 */
const overTime = (value) => data.history.map((sample) => [sample.games, value(sample) ?? null]);

function eloChart() {
  if (data.names.length > 2) {
    const curves = data.names.map((label, at) => ({ label, color: hue(at), points: overTime(({ elo }) => elo[at]) }));
    return chart("Ratings, by games played", curves);
  }
  return chart("Elo, by games played", [
    { label: data.names.join(" against "), color: hue(0), points: overTime(({ elo }) => elo[0]) },
    { label: "95% interval", color: hue(0), dashed: true, points: overTime(({ low }) => low) },
    { color: hue(0), dashed: true, points: overTime(({ high }) => high) },
  ]);
}

function sprtChart() {
  return chart("SPRT, by games played", [
    { label: "log-likelihood ratio", color: hue(0), points: overTime(({ llr }) => llr) },
    { label: "accept H0", color: hue(2), dashed: true, points: overTime(() => data.bounds?.[0]) },
    { label: "accept H1", color: hue(1), dashed: true, points: overTime(() => data.bounds?.[1]) },
  ]);
}

function clockChart() {
  /** @type {Map<string | undefined, {total: number, count: number}[]>} */
  const spent = new Map(data.names.map((name) => [name, []]));
  for (const { names, turns } of data.games) {
    turns.forEach(([mover, , ms], index) => {
      const moves = spent.get(names[mover]);
      if (ms === null || moves === undefined) return;
      const { total, count } = moves[index] ?? { total: 0, count: 0 };
      moves[index] = { total: total + ms, count: count + 1 };
    });
  }
  /** @type {Curve[]} */
  const curves = data.names.map((label, at) => ({
    label,
    color: hue(at),
    points: (spent.get(label) ?? []).map(({ total, count }, index) => [index + 1, total / count]),
  }));
  return chart("Clock use: mean milliseconds, by move number", curves);
}

const board = new BoardView(byId("board"));
/** @type {Game | undefined} */
let shown;
let listStart = 0;

/** @param {number} count The moves to show as played. */
function showMove(count) {
  if (shown === undefined) return;
  const played = shown.turns.slice(0, Math.max(count, 0));
  const squares = [...shown.start];
  for (const [mover, changed] of played) {
    for (const square of changed) squares[square] = "XO".charAt(mover);
  }
  const discs = ["X", "O"].map((disc) => squares.filter((square) => square === disc).length).join("–");
  let [last, words] = ["", ["Start"]];
  for (const [mover, [square = 0], ms, score, depth] of played.slice(-1)) {
    const side = Math.sqrt(squares.length);
    last = `${"abcdefghij".charAt(square % side)}${Math.floor(square / side) + 1}`;
    words = [`${played.length}. ${COLOR_NAMES[mover]} ${last}`, ms === null ? "opening" : `${ms.toFixed(1)} ms`];
    if (score !== null) words.push(`score ${score > 0 ? "+" : ""}${score}`);
    if (depth !== null) words.push(`depth ${depth}`);
  }
  board.draw({ squares: squares.join(""), last });
  byId("ply").valueAsNumber = played.length;
  byId("move").textContent = [...words, `discs ${discs}`].join(" · ");
}

/** @param {Game} game */
function showGame(game) {
  shown = game;
  const { names, discs, turns, reason } = game;
  const loser = names[discs.indexOf(0)];
  byId("viewer").hidden = false;
  byId("players").textContent = `Game ${game.number}: ${names[0]} (Black) ${discs.join("–")} ${names[1]} (White)`;
  byId("forfeit").textContent = reason === null ? "" : [`${loser} ${reason}`, ...game.lastLines].join("\n| ");
  byId("ply").max = String(turns.length);
  /** @type {Curve[]} */
  const curves = names.map((label, side) => ({
    label,
    color: hue(data.names.indexOf(label)),
    points: turns.map(([mover, , , score], at) => [
      at + 1,
      mover === side && score !== null ? score * (1 - 2 * side) : null,
    ]),
  }));
  byId("scores").replaceChildren(...chart("Each engine's score for Black, by move number", curves));
  for (const row of byId("list").querySelectorAll("button")) row.ariaCurrent = String(row.value === `${game.number}`);
  showMove(turns.length);
}

/** @param {number} start The place of the first game to list, among those that pass the filter. */
function showList(start) {
  const wanted = byId("filter").value.toLowerCase().split(/\s+/);
  const games = data.games.filter(({ number, names, termination }) => {
    const text = [number, ...names, termination].join(" ").toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
  const page = games.slice(start, start + PAGE_LENGTH);
  const rows = page.map((game) => {
    const { number, names, discs, termination } = game;
    const cells = [number, names[0], discs.join("–"), names[1], termination === "normal" ? "" : termination];
    const row = html("button", ...cells.map((cell) => html("span", String(cell))));
    row.value = String(number);
    row.ariaCurrent = String(game === shown);
    row.addEventListener("click", () => showGame(game));
    return row;
  });
  listStart = start;
  byId("list").replaceChildren(...rows);
  byId("range").textContent = page.length ? `${start + 1} to ${start + page.length} of ${games.length}` : "No games";
  byId("earlier").disabled = start === 0;
  byId("later").disabled = start + PAGE_LENGTH >= games.length;
}

/** @param {number} moves */
const step = (moves) => showMove(byId("ply").valueAsNumber + moves);

byId("filter").addEventListener("input", () => showList(0));
byId("earlier").addEventListener("click", () => showList(listStart - PAGE_LENGTH));
byId("later").addEventListener("click", () => showList(listStart + PAGE_LENGTH));
byId("ply").addEventListener("input", () => step(0));
byId("back").addEventListener("click", () => step(-1));
byId("forward").addEventListener("click", () => step(1));
document.addEventListener("keydown", ({ key, target }) => {
  if (target instanceof HTMLInputElement) return;
  if (key === "ArrowLeft") step(-1);
  if (key === "ArrowRight") step(1);
});

data.games.sort((a, b) => a.number - b.number);
byId("charts").append(...eloChart(), ...sprtChart(), ...clockChart());
showList(0);
data.games.slice(0, 1).forEach(showGame);
