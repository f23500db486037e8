// Draws the charts and replays the games of the referee's report, from the data that page.rs puts in the page.
// Names and engines' output are only ever set as text.

import { BoardView } from "outflank/board.js";
import { drawChart, html } from "outflank/chart.js";

/** @import { Chart, Curve } from "outflank/chart.js" */

/**
 * A move: the mover (0 is Black), the square played and then those flipped, and for a move that an engine chose,
 * its milliseconds, score, depth and nodes.
 * @typedef {[number, number[], number | null, number | null, number | null, number | null]} Turn
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string[]} names Black, then White.
 * @property {number[]} discs
 * @property {string} termination
 * @property {string | null} forfeit
 * @property {string[]} lastLines
 * @property {string} start The squares before the first move.
 * @property {Turn[]} turns
 */

const PAGE_LENGTH = 20;
const COLOR_NAMES = ["Black", "White"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{games: Game[], names: string[], charts: Chart[]}} */
const data = JSON.parse(byId("data").textContent ?? "");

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
    hue: at,
    points: (spent.get(label) ?? []).map(({ total, count }, index) => [index + 1, total / count]),
  }));
  return drawChart({ title: "Clock use: mean milliseconds, by move number", curves });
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
  for (const [mover, [square = 0], ms, score, depth, nodes] of played.slice(-1)) {
    const side = Math.sqrt(squares.length);
    last = `${"abcdefghij".charAt(square % side)}${Math.floor(square / side) + 1}`;
    words = [`${played.length}. ${COLOR_NAMES[mover]} ${last}`, ms === null ? "opening" : `${ms.toFixed(1)} ms`];
    if (score !== null) words.push(`score ${score > 0 ? "+" : ""}${score}`);
    if (depth !== null) words.push(`depth ${depth}`);
    if (nodes !== null) words.push(`${nodes.toLocaleString("en")} nodes`);
  }
  board.draw({ squares: squares.join(""), last });
  byId("ply").valueAsNumber = played.length;
  byId("move").textContent = [...words, `discs ${discs}`].join(" · ");
}

/** @param {Game} game */
function showGame(game) {
  shown = game;
  const { names, discs, turns, forfeit } = game;
  byId("viewer").hidden = false;
  byId("players").textContent = `Game ${game.number}: ${names[0]} (Black) ${discs.join("–")} ${names[1]} (White)`;
  byId("forfeit").textContent = forfeit === null ? "" : [forfeit, ...game.lastLines].join("\n| ");
  byId("ply").max = String(turns.length);
  /** @type {Curve[]} */
  const curves = names.map((label, side) => ({
    label,
    hue: data.names.indexOf(label),
    points: turns.map(([mover, , , score], at) => [
      at + 1,
      mover === side && score !== null ? score * (1 - 2 * side) : null,
    ]),
  }));
  byId("scores").replaceChildren(...drawChart({ title: "Each engine's score for Black, by move number", curves }));
  for (const row of byId("list").querySelectorAll("button")) row.ariaCurrent = String(row.value === `${game.number}`);
  showMove(turns.length);
}

/**
 * The games that a search finds. An engine's whole name finds that engine alone, though it be part of other names or
 * look like a game's number. Otherwise each word must be such a name, a game's number, or part of a name or ending.
 * @param {string} search
 */
function find(search) {
  const engines = data.names.map((name) => name.toLowerCase());
  const wanted = search.trim().toLowerCase();
  const words = engines.includes(wanted) ? [wanted] : wanted.split(/\s+/);
  return data.games.filter(({ number, names, termination }) => {
    const players = names.map((name) => name.toLowerCase());
    return words.every((word) =>
      engines.includes(word)
        ? players.includes(word)
        : word === String(number) || [...players, termination].some((text) => text.includes(word)),
    );
  });
}

/** @param {number} start The place of the first game to list, among those that pass the filter. */
function showList(start) {
  const games = find(byId("filter").value);
  const page = games.slice(start, start + PAGE_LENGTH);
  const rows = page.map((game) => {
    const { number, names, discs, termination } = game;
    const cells = [number, names[0], discs.join("–"), names[1], termination === "normal" ? "" : termination];
    const row = html("button", ...cells.map((cell) => html("span", String(cell))));
    row.value = String(number);
    row.ariaCurrent = String(game === shown);
    row.addEventListener("click", () => {
      showGame(game);
      byId("replay").scrollIntoView({ block: "nearest" });
    });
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

/** Makes a cell of the standings lead to its engine's games. @param {Element} cell */
function linkToGames(cell) {
  const link = html("button", ...cell.childNodes);
  link.addEventListener("click", () => {
    byId("filter").value = link.textContent;
    showList(0);
    byId("filter").scrollIntoView();
  });
  cell.append(link);
}

document.querySelectorAll("#standings td:nth-child(2)").forEach(linkToGames);
data.games.sort((a, b) => a.number - b.number);
byId("engines").append(...data.names.map((name) => new Option(name)));
byId("charts").append(...data.charts.flatMap(drawChart), ...clockChart());
showList(0);
data.games.slice(0, 1).forEach(showGame);
