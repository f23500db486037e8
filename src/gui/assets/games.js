// The Games view: the recent games and the files that were opened, and what the engines thought during a game.

import { ask, complain, rest } from "./api.js";
import { byId, make, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { GameList } from "./list.js";
import { openGame, picture } from "./state.js";
import { signed } from "./words.js";

/** @import { Collection, Sheet } from "./api.js" */
/** @import { View } from "./state.js" */

const PROBLEMS_SHOWN = 300;

const chooser = byId("collection", HTMLSelectElement);
const list = new GameList(byId("games"), (sheet) => pick(sheet).catch(complain));
const graph = new Graph(byId("own-graph"));

/** @type {Collection[]} The recent games, then each file. */
const collections = [{ games: [], problems: [] }];
/** @type {WeakMap<Sheet, number>} The name that each game of a file got when it was put on the board. */
const ids = new WeakMap();
/** The game that was on the board when the recent ones were listed. */
let listedFor = 0;

/** @type {View} */
export const gamesView = {
  enter: listRecent,

  update() {
    rest();
    const { game, moves } = picture;
    if (game !== listedFor && !collections[0].games.some(({ id }) => id === game)) listRecent();
    list.highlight((sheet) => (sheet.id ?? ids.get(sheet)) === picture.game);
    byId("own-graph").hidden = moves.every(({ score }) => score === undefined);
    graph.plot(moves.map(({ id, score, side }) => ({ id, score: score && (side === "X" ? score : -score) })));
  },

  status() {
    const entry = picture.moves.find(({ id }) => id === picture.at);
    if (!entry || picture.isOver) return undefined;
    const { number, move, given, ms, score, depth } = entry;
    if (given) return `${move} is part of the given opening.`;
    const facts = [
      score !== undefined && `score ${signed(score, false)}`,
      depth && `depth ${depth}`,
      ms && (ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`),
    ].filter(Boolean);
    return facts.length > 0 ? `${number}. ${move}: ${facts.join(", ")}` : undefined;
  },
};

/**
 * Lists a file's games and shows the first.
 * @param {string} name
 * @param {Collection} collection
 */
export async function browse(name, collection) {
  collections.push(collection);
  chooser.append(new Option(name, "", false, true));
  list.clearSearch();
  drawList();
  await pick(collection.games[0]);
}

/** @param {Sheet} sheet */
async function pick(sheet) {
  ids.set(sheet, await openGame(sheet));
  list.highlight();
  // On a phone the list is below the board.
  byId("board").scrollIntoView({ block: "nearest" });
}

function listRecent() {
  listedFor = picture.game;
  if (chooser.selectedIndex > 0) return;
  ask("recent").then((recent) => {
    collections[0] = recent;
    drawList();
  }, complain);
}

function drawList() {
  const { games, problems } = collections[chooser.selectedIndex];
  list.show(games);
  const details = byId("problems");
  details.hidden = problems.length === 0;
  setText(details.children[0], `${problems.length} could not be read`);
  details.children[1].replaceChildren(...problems.slice(0, PROBLEMS_SHOWN).map((text) => make("li", {}, text)));
}

chooser.onchange = () => {
  drawList();
  listRecent();
};
