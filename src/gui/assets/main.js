// Starts the page and keeps the chosen view on show.

import { analyseView } from "./analyse.js";
import { ask } from "./api.js";
import { runClock } from "./clock.js";
import { all, byId } from "./dom.js";
import { editView } from "./editor.js";
import { listFormats } from "./files.js";
import "./keys.js";
import { drawMoves } from "./moves.js";
import { listPlayers, playView } from "./play.js";
import { reviewView } from "./review.js";
import { changed, isNewTab, onChange, state } from "./state.js";
import { drawTable } from "./table.js";
import { listFolders, watchView } from "./watch.js";

/** @import { View, ViewName } from "./state.js" */

/** @type {Record<ViewName, View>} */
const VIEWS = { play: playView, analyse: analyseView, edit: editView, review: reviewView, watch: watchView };

/** @type {View | undefined} */
let shown;

function draw() {
  const view = VIEWS[state.view];
  if (view !== shown) {
    shown = view;
    for (const name of Object.keys(VIEWS)) byId(`${name}-panel`).hidden = name !== state.view;
    for (const tab of all("nav button")) {
      tab.ariaCurrent = String(tab.dataset.view === (view === editView ? "analyse" : state.view));
    }
    byId("record").hidden = view === editView;
    view.enter?.();
  }
  if (view !== playView) runClock();
  view.update();
  drawTable(view);
  drawMoves();
}

const setup = await ask("setup");
listPlayers(setup);
listFormats(setup);
listFolders(setup);
if (isNewTab && setup.folders.length > 0) state.view = "watch";

for (const control of all("[data-view]")) {
  control.onclick = () => {
    state.view = /** @type {ViewName} */ (control.dataset.view);
    changed();
  };
}
onChange(draw);
changed();
