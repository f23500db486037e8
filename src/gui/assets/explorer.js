// The Explorer pane: the moves that the database's games have played on the board on show, and those games.

import { ask, complain, OfflineError } from "./api.js";
import { button, byId, make, messageOf, setText } from "./dom.js";
import { describe } from "./filter.js";
import { gameRow } from "./list.js";
import { currentReport, scoreOf } from "./reports.js";
import { sidesBar } from "./results.js";
import { changed, picture, send } from "./state.js";
import { play } from "./table.js";
import { counted, figure, turnOf } from "./words.js";

/** @import { Results } from "./results.js" */
/** @typedef {{ played: string, equal: string[], opening: string | null, results: Results }} Continuation */
/** @typedef {{ id: number, black: string, white: string, event: string, year?: number, result?: string, next?: string }} Listed */
/** @typedef {{ count: number, moves: Continuation[], total: number, games: Listed[] }} Exploration */

const scroller = byId("explored");

/** The question that is on show or on its way. */
let asked = "";
let isAsking = false;
/** @type {{ board: string, filter: Record<string, string> } | undefined} What the rows on show are about. */
let shown;
/** @type {Map<string, HTMLElement>} Where each move's score goes. */
const scores = new Map();
/** The last game that was picked, and the name that it got on the board. */
let picked = { id: -1, game: -1 };

/** The database has changed. */
export function exploreAgain() {
  asked = "";
  changed();
}

export async function updateExplorer() {
  drawScores();
  highlight();
  const about = { board: picture.board, filter: picture.settings.filter };
  if (isAsking || asked === JSON.stringify(about)) return;
  [asked, isAsking] = [JSON.stringify(about), true];
  scroller.ariaBusy = "true";
  await explore(about).catch((error) => {
    if (error instanceof OfflineError) asked = "";
    else setText(byId("explorer-trouble"), messageOf(error));
  });
  isAsking = false;
  scroller.ariaBusy = "false";
  // Boards that were passed meanwhile are never asked about.
  if (asked) updateExplorer();
}

export function drawScores() {
  const lines = shown?.board === picture.board ? currentReport()?.lines : undefined;
  for (const [move, cell] of scores) setText(cell, scoreOf(lines?.find(({ moves }) => moves[0] === move)));
}

/** @param {NonNullable<typeof shown>} about */
async function explore(about) {
  const found = await ask("explore", about);
  setText(byId("explorer-trouble"), "");
  byId("no-games").hidden = found.count > 0;
  byId("explorer").hidden = found.count === 0;
  // Until there are games, they are looked for again and again.
  if (found.count === 0) asked = "";
  shown = about;
  const filter = describe(about.filter);
  setText(byId("explorer-extent"), counted(found.total, "game"));
  setText(byId("explorer-filter"), filter);
  byId("explorer-filter").title = filter;
  byId("explorer-extent").title = `Of ${counted(found.count, "game")} in all`;
  button("filter").ariaPressed = String(filter !== "");
  scores.clear();
  byId("continuations").replaceChildren(...found.moves.map((move) => moveRow(about.board, move)));
  byId("columns").hidden = found.moves.length === 0;
  byId("reached").replaceChildren();
  addGames(about.board, found);
  scroller.scrollTop = 0;
  drawScores();
}

/**
 * @param {string} board
 * @param {Continuation} continuation
 */
function moveRow(board, { played: move, equal, opening, results }) {
  const score = make("span", { className: "score" });
  scores.set(move, score);
  const remark = [opening, equal.length > 0 && `same as ${equal.join(", ")}`].filter(Boolean).join(" · ");
  return make(
    "button",
    { onclick: () => board === picture.board && play(move) },
    make("b", {}, move),
    make("span", { className: "games" }, figure(results.games)),
    sidesBar(results, turnOf(board)),
    score,
    make("small", {}, remark),
  );
}

/**
 * @param {string} board
 * @param {Exploration} found
 */
function addGames(board, { total, games }) {
  const rowOf = (/** @type {Listed} */ { id, black, white, event, year, result, next }) => {
    const row = gameRow([black, white], result?.replace("-", "–") ?? "", [next, year, event], () =>
      pick(id, board).catch(complain),
    );
    row.value = String(id);
    return row;
  };
  byId("reached").append(...games.map(rowOf));
  button("more-games").hidden = byId("reached").childElementCount >= total;
  highlight();
}

/**
 * @param {number} id
 * @param {string} board
 */
async function pick(id, board) {
  picked = { id, game: await send("fetch", { id, board }) };
  highlight();
  // On a phone the list is below the board.
  byId("board").scrollIntoView({ block: "nearest" });
}

function highlight() {
  const id = picked.game === picture.game ? String(picked.id) : "";
  for (const row of byId("reached").querySelectorAll("button")) row.ariaCurrent = String(row.value === id);
}

button("more-games").onclick = () => {
  const [about, skip] = [shown, byId("reached").childElementCount];
  ask("explore", { ...about, skip }).then((listing) => {
    if (about && about === shown && skip === byId("reached").childElementCount) addGames(about.board, listing);
  }, complain);
};

// Games may have been imported in a terminal meanwhile.
window.addEventListener("focus", () => {
  if (byId("reached").childElementCount === 0) asked = "";
});
