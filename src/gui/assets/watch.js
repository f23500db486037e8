// The Watch view: a referee's tournament as it is played, and its finished games, newest first.
// A game that is picked opens on the main board, where nothing that happens here disturbs it.

import { ask, complain, rest, stream } from "./api.js";
import { byId, make, setText } from "./dom.js";
import { GameList } from "./list.js";
import { openGame } from "./state.js";
import { Boards } from "./watch-boards.js";
import { drawStandings, parts } from "./watch-standings.js";
import { counted } from "./words.js";

/** @import { Setup, Sheet } from "./api.js" */
/** @import { View } from "./state.js" */
/** @import { Board } from "./watch-boards.js" */
/** @import { Standings } from "./watch-standings.js" */

/** @typedef {{ boards?: Board[] | null, standings?: Standings | null }} News */

/** The time between two looks for finished games, and before a lost server is tried again. */
const PAUSE_MS = 1000;
/** The most engines whose crosstable fits on the screen below their standings. */
const SMALL_FIELD = 10;

const chooser = byId("source", HTMLSelectElement);
const list = new GameList(byId("watched"), (sheet) => openGame(sheet).catch(complain));
const boards = new Boards();
byId("live-play").append(boards.element, parts.forfeits.element);
byId("live-results").append(parts.table.element, parts.findings.element, parts.charts.element);
byId("watched").before(make("h3", {}, "Finished games"));

/** @type {{ games: Sheet[], problems: string[], next: number }[]} Each folder's games, and where to read on in it. */
let folders = [];
/** @type {News} */
let latest = {};
let following = new AbortController();

/** @type {View} */
export const watchView = { wide: true, enter: follow, update: rest, leave: unfollow };

/** @param {Setup} setup */
export function listFolders({ folders: names }) {
  folders = names.map(() => ({ games: [], problems: [], next: 0 }));
  chooser.append(...names.map((name) => new Option(name)));
  chooser.hidden = names.length < 2;
  byId("no-sources").hidden = names.length > 0;
  byId("sources").hidden = names.length === 0;
}

function unfollow() {
  following.abort();
  hear({ boards: null });
}

function follow() {
  const folder = chooser.selectedIndex;
  if (folder < 0) return;
  unfollow();
  hear({ standings: null });
  drawList(folder);
  following = new AbortController();
  const { signal } = following;
  repeat(signal, () => readOn(folder, signal));
  // Clocks must not run on while the server is lost.
  repeat(signal, () =>
    stream("live", { folder }, hear, signal).finally(() => signal.aborted || hear({ boards: null })),
  );
}

/**
 * Does something again and again until the signal, with a pause unless it says that more is waiting.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} step
 */
async function repeat(signal, step) {
  while (!signal.aborted) {
    const more = await step().catch((error) => void (signal.aborted || complain(error)));
    if (!more) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}

/** @param {News} news */
function hear(news) {
  latest = { ...latest, ...news };
  if (news.boards !== undefined) boards.show(news.boards ?? []);
  if (news.standings !== undefined) showStandings(news.standings);
  const { title = chooser.value, played = 0, total = 0, finished = false } = latest.standings ?? {};
  setText(byId("live-title"), title);
  setText(byId("live-state"), stateOf(latest));
  Object.assign(byId("live-progress"), { hidden: total === 0, value: finished ? 1 : played / (total || 1) });
}

/** @param {Standings | null} standings */
function showStandings(standings) {
  drawStandings(standings);
  const { element } = parts.crosstable;
  const isSmall = (standings?.table.rows.length ?? 0) <= SMALL_FIELD;
  const before = isSmall ? parts.table.element : byId("live");
  if (element.previousElementSibling !== before) before.after(element);
}

/** @param {News} news */
function stateOf({ boards, standings }) {
  if (!standings) return "No standings yet: they come when outflank-referee plays, resumes or reports this folder.";
  const { played, total, finished, round } = standings;
  if (finished) return `Finished after ${counted(played, "game")}`;
  const progress = `${played.toLocaleString("en")} of ${counted(total, "game")}${round ? `, round ${round}` : ""}`;
  return `${boards ? "Live" : "Stopped"}: ${progress}`;
}

/**
 * @param {number} folder
 * @param {AbortSignal} signal
 */
async function readOn(folder, signal) {
  const known = folders[folder];
  const { games, problems, next, anew, more } = await ask("results", { folder, from: known.next });
  if (signal.aborted || (next === known.next && !anew)) return false;
  const kept = anew ? { games: [], problems: [] } : known;
  folders[folder] = { games: games.reverse().concat(kept.games), problems: problems.concat(kept.problems), next };
  drawList(folder);
  return more;
}

/** @param {number} folder */
function drawList(folder) {
  const { games, problems } = folders[folder];
  list.show(games);
  setText(byId("live-problems"), problems.length > 0 ? `${problems.length} could not be read: ${problems[0]}` : "");
}

chooser.onchange = follow;
