// The Watch view: the games of a results folder that the server follows, newest first.

import { ask, complain, rest } from "./api.js";
import { byId } from "./dom.js";
import { GameList } from "./list.js";
import { openGame, picture } from "./state.js";

/** @import { Setup, Sheet } from "./api.js" */
/** @import { View } from "./state.js" */

const POLL_MS = 1000;

const chooser = byId("source", HTMLSelectElement);
const list = new GameList(byId("watched"), (sheet) => openGame(sheet).catch(complain));

/** @type {{ games: Sheet[], next: number }[]} Each folder's games, and where to read on in it. */
let folders = [];
let isPolling = false;

/** @type {View} */
export const watchView = { wide: true, enter: poll, update: rest };

/** @param {Setup} setup */
export function listFolders({ folders: names }) {
  folders = names.map(() => ({ games: [], next: 0 }));
  chooser.append(...names.map((name) => new Option(name)));
  byId("no-sources").hidden = names.length > 0;
  byId("sources").hidden = names.length === 0;
}

/** Reads what the chosen folder has gained, for as long as this view shows. */
async function poll() {
  if (isPolling || folders.length === 0) return;
  isPolling = true;
  while (picture.view === "watch") {
    const more = await readOn(chooser.selectedIndex).catch(complain);
    if (!more) await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  isPolling = false;
}

/** @param {number} folder */
async function readOn(folder) {
  const { games, next, anew, more } = await ask("results", { folder, from: folders[folder].next });
  folders[folder] = { games: games.reverse().concat(anew ? [] : folders[folder].games), next };
  drawList();
  return more;
}

function drawList() {
  list.show(folders[chooser.selectedIndex].games);
}

chooser.onchange = drawList;
