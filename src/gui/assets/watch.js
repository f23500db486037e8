// The Watch view: a list of games to step through, from a results folder that the server follows or from a file.

import { ask, complain, OfflineError, rest } from "./api.js";
import { byId, make, messageOf, reveal, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { changed, gameOf, replaceGame, state } from "./state.js";
import { endOf, lineTo, numberOf, resultOf } from "./tree.js";
import { counted, signed, turnOf } from "./words.js";

/** @import { Collection, Setup, Sheet } from "./api.js" */
/** @import { View } from "./state.js" */
/** @import { Game, TreeNode } from "./tree.js" */

/**
 * @typedef {Collection & { name: string, folder?: number, next?: number, waiting?: string }} Source
 * `folder` is the server's number for a results folder, and `next` is where to read on in it.
 */

const POLL_MS = 1000;
const GAMES_SHOWN = 300;

const [chooser, list] = [byId("source", HTMLSelectElement), byId("games")];
const [filter, follow] = [byId("filter", HTMLInputElement), byId("follow", HTMLInputElement)];
const graph = new Graph(byId("watch-graph"));

/** @type {Source[]} */
const sources = [];
/** @type {Game | undefined} */
let plotted;
let pollTimer = 0;
let polling = false;
let opened = 0;

/** @returns {Source | undefined} */
const chosen = () => sources[chooser.selectedIndex];

/** @type {View} */
export const watchView = {
  enter() {
    drawList();
    poll();
  },

  update() {
    rest();
    const { game, origin } = state;
    for (const row of list.querySelectorAll("button")) {
      row.ariaCurrent = String(origin.source === chosen()?.name && String(origin.number) === row.value);
    }
    if (plotted !== game) plotOwnScores(game);
    graph.follow();
    setText(byId("watch-move"), commentOn(game.current));
  },
};

/** @param {Setup} setup */
export function listFolders({ folders }) {
  for (const [folder, name] of folders.entries()) addSource({ name, folder, games: [], problems: [] });
  chooser.selectedIndex = Math.max(folders.indexOf(state.origin.source), 0);
}

/**
 * Lists a file's games and shows the first.
 * @param {Source} source
 */
export async function browse(source) {
  addSource(source);
  filter.value = "";
  drawList();
  await open(source, source.games[0]);
}

/** @param {Source} source */
function addSource(source) {
  sources.push(source);
  chooser.append(new Option(source.name, "", false, true));
}

/**
 * @param {Source} source
 * @param {Sheet} sheet
 */
async function open(source, sheet) {
  const turn = ++opened;
  const game = await gameOf(sheet);
  if (turn !== opened) return;
  replaceGame(game, { view: "watch", origin: { source: source.name, number: sheet.number ?? 0 } });
  const row = list.querySelector('[aria-current="true"]');
  if (row) reveal(list, row);
}

/** Reads what the chosen folder has gained, and goes on doing so while this view shows. */
async function poll() {
  const source = chosen();
  clearTimeout(pollTimer);
  if (polling || state.view !== "watch" || source?.folder === undefined) return;
  polling = true;
  const more = await readOn(source).catch((error) => {
    if (!(error instanceof OfflineError)) setText(byId("source-state"), messageOf(error));
  });
  polling = false;
  pollTimer = window.setTimeout(poll, more || source !== chosen() ? 0 : POLL_MS);
}

/** @param {Source} source */
async function readOn(source) {
  const { games, problems, next, anew, more } = await ask("results", { folder: source.folder, from: source.next ?? 0 });
  if (next === source.next && !anew) return false;
  source.games = anew ? games : source.games.concat(games);
  source.problems = anew ? problems : source.problems.concat(problems);
  source.next = next;
  drawList();
  changed();
  const latest = source.games.at(-1);
  if (latest && !more && state.view === "watch" && (follow.checked || state.game.isBlank())) await open(source, latest);
  return more;
}

/** @param {Sheet} sheet */
function titleOf({ heading, moves }) {
  const names = heading?.names ?? [];
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : moves || "Position";
}

function drawList() {
  const source = chosen();
  byId("no-sources").hidden = source !== undefined;
  byId("sources").hidden = source === undefined;
  if (!source) return;
  const isFolder = source.folder !== undefined;
  const words = filter.value.toLowerCase().split(/\s+/);
  const found = source.games.filter((sheet) => {
    const text = `${titleOf(sheet)} ${sheet.heading?.event ?? ""} ${sheet.result?.ending ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word) || word === String(sheet.number));
  });
  const shown = isFolder ? found.slice(-GAMES_SHOWN).reverse() : found.slice(0, GAMES_SHOWN);
  const focused = list.querySelector("button:focus")?.getAttribute("value");
  list.replaceChildren(...shown.map((sheet) => rowOf(source, sheet)));
  for (const row of list.querySelectorAll("button")) if (row.value === focused) row.focus({ preventScroll: true });

  const total = counted(source.games.length, "game");
  const extent = shown.length < source.games.length ? `${shown.length} of ${total}` : total;
  setText(byId("source-state"), isFolder ? `${extent}, newest first, updated live.` : `${extent}.`);
  /** @type {HTMLElement} */ (follow.parentElement).hidden = !isFolder;

  const problems = byId("problems");
  problems.hidden = source.problems.length === 0;
  setText(problems.children[0], `${source.problems.length} could not be read`);
  problems.children[1].replaceChildren(...source.problems.slice(0, GAMES_SHOWN).map((text) => make("li", {}, text)));
}

/**
 * @param {Source} source
 * @param {Sheet} sheet
 */
function rowOf(source, sheet) {
  const { number, result, heading } = sheet;
  const score = result?.ending === "normal" ? result.discs?.join("–") : result?.ending;
  return make(
    "button",
    { value: String(number), title: heading?.event ?? "", onclick: () => open(source, sheet).catch(complain) },
    make("small", {}, String(number)),
    make("span", {}, titleOf(sheet)),
    make("b", {}, score ?? ""),
  );
}

/**
 * Plots what the engines themselves thought during the game.
 * @param {Game} game
 */
function plotOwnScores(game) {
  const points = [game.root, ...lineTo(endOf(game.root))].map((node) => {
    const score = node.ply?.score ?? undefined;
    return { node, score: score && (turnOf(node.board) === "O" ? score : -score) };
  });
  byId("watch-graph").hidden = points.every(({ score }) => score === undefined);
  graph.plot(points);
  plotted = game;
}

/** @param {TreeNode} node */
function commentOn(node) {
  const reason = resultOf(node)?.reason;
  if (reason) return reason;
  if (node.given) return `${node.move} is part of the given opening.`;
  const { ms, score, depth } = node.ply ?? {};
  const facts = [
    typeof score === "number" && `own score ${signed(score, false)}`,
    depth && `depth ${depth}`,
    ms && `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`,
  ].filter(Boolean);
  const { event, date } = state.game.heading;
  return facts.length > 0
    ? `${numberOf(node)}. ${node.move}: ${facts.join(", ")}`
    : [event, date].filter(Boolean).join(", ");
}

chooser.onchange = filter.oninput = () => {
  watchView.enter?.();
  changed();
};
