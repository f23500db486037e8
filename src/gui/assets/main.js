// Starts the page and keeps the chosen view on show.

import { analyseView } from "./analyse.js";
import { ask } from "./api.js";
import { nameBook } from "./book.js";
import { drawClocks } from "./clock.js";
import { all, byId, setText } from "./dom.js";
import { drillsView } from "./drills.js";
import { editView } from "./editor.js";
import { limitUploads } from "./files.js";
import { gamesView } from "./games.js";
import { nameDatabase } from "./import.js";
import "./keys.js";
import { drawMoves } from "./moves.js";
import { listOpponents } from "./new-game.js";
import { listPlayers, playView } from "./play.js";
import { playerView } from "./player.js";
import { reviewView } from "./review.js";
import { listFormats } from "./save.js";
import { act, changed, isNewTab, onChange, picture } from "./state.js";
import { drawTable } from "./table.js";
import { listFolders, watchView } from "./watch.js";

/** @import { ViewName } from "./api.js" */
/** @import { View } from "./state.js" */

/** @type {Record<ViewName, View>} */
const VIEWS = {
  play: playView,
  analyse: analyseView,
  edit: editView,
  player: playerView,
  review: reviewView,
  games: gamesView,
  drills: drillsView,
  watch: watchView,
};

/** @type {View | undefined} */
let shown;

function draw() {
  const view = VIEWS[picture.view];
  if (view !== shown) {
    shown?.leave?.();
    shown = view;
    document.body.dataset.shows = picture.view;
    for (const name of Object.keys(VIEWS)) byId(`${name}-panel`).hidden = name !== picture.view;
    for (const tab of all("nav button")) {
      tab.ariaCurrent = String(
        tab.dataset.view === (view === editView || view === playerView ? "analyse" : picture.view),
      );
    }
    byId("record").hidden = view === editView || view === drillsView;
    view.enter?.();
  }
  byId("desk").hidden = Boolean(view.wide);
  setText(byId("trouble"), picture.trouble ? `Your work is not being kept: ${picture.trouble}` : "");
  for (const control of all("[data-do], [data-step]")) {
    control.toggleAttribute("disabled", !picture.can.includes(control.dataset.do ?? control.dataset.step ?? ""));
  }
  view.update();
  drawTable(view);
  drawClocks();
  drawMoves();
}

const setup = await ask("setup");
listPlayers(setup);
listOpponents(setup);
listFormats(setup);
limitUploads(setup);
nameBook(setup);
nameDatabase(setup);
listFolders(setup);
const isWatching = setup.folders.length > 0;
if (isNewTab && isWatching !== (picture.view === "watch")) await act("show", { view: isWatching ? "watch" : "play" });

for (const control of all("[data-view]")) control.onclick = () => act("show", { view: control.dataset.view });
for (const control of all("[data-step]")) control.onclick = () => act("step", { step: control.dataset.step });
for (const control of all("[data-do]")) control.onclick ??= () => act(control.dataset.do ?? "");
onChange(draw);
changed();
document.body.ariaBusy ??= "false";
