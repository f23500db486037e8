// The board editor. A drag over the squares is drawn here as it goes, and sent as one stroke when it ends.

import { complain, rest } from "./api.js";
import { all, button, byId, isBusy } from "./dom.js";
import { act, changed, picture, send } from "./state.js";
import { squaresOf, turnOf } from "./words.js";

/** @import { View } from "./state.js" */

const board = byId("board");
const form = byId("edit-panel", HTMLFormElement);
const [brush, turn] = ["brush", "turn"].map((name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)));

/** @typedef {{ brush: string, squares: number[] }} Stroke */

/** @type {Stroke[]} Those that the desk has yet to answer. */
let strokes = [];
/** @type {{ stroke: Stroke, x: number, y: number } | undefined} */
let drag;
/** The click that ends a drag must not paint again. */
let wasDragged = false;

/** @type {View} */
export const editView = {
  update() {
    rest();
    if (!isBusy()) turn.value = turnOf(picture.board);
  },
  picture: () => ({ squares: squares().join("") }),
  status: () => "Click or drag to place discs. Starting on one of the same colour removes them.",
  select: (index) => wasDragged || finish(begin(index)),
};

function squares() {
  const painted = [...squaresOf(picture.board)];
  for (const stroke of strokes) for (const index of stroke.squares) painted[index] = stroke.brush;
  return painted;
}

/** @param {number} index */
function begin(index) {
  const stroke = { brush: squares()[index] === brush.value ? "-" : brush.value, squares: [index] };
  strokes.push(stroke);
  changed();
  return stroke;
}

/** @param {Stroke} stroke */
async function finish(stroke) {
  await act("draw", { stroke: "paint", ...stroke });
  strokes = strokes.filter((other) => other !== stroke);
  changed();
}

/** @type {(x: number, y: number) => number} The square at a point of the window, or -1. */
function indexAt(x, y) {
  const under = document.elementFromPoint(x, y);
  return all("#board .square").findIndex((square) => square.contains(under));
}

board.addEventListener("pointerdown", ({ clientX: x, clientY: y, button, isPrimary }) => {
  if (picture.view !== "edit" || button !== 0 || !isPrimary || indexAt(x, y) < 0) return;
  wasDragged = true;
  drag = { stroke: begin(indexAt(x, y)), x, y };
});
document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  // A quick hand crosses several squares between two events.
  const [across, down] = [clientX - drag.x, clientY - drag.y];
  const steps = Math.ceil(Math.hypot(across, down) / 8);
  for (let step = 1; step <= steps; step++) {
    const index = indexAt(drag.x + (across * step) / steps, drag.y + (down * step) / steps);
    if (index >= 0 && !drag.stroke.squares.includes(index)) drag.stroke.squares.push(index);
  }
  Object.assign(drag, { x: clientX, y: clientY });
  changed();
});
for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, () => {
    if (drag) finish(drag.stroke);
    drag = undefined;
  });
}
for (const next of ["click", "keydown"]) {
  // A click bubbles here after the square has had it; a key passes here before.
  const forget = () => {
    wasDragged = false;
  };
  document.addEventListener(next, forget, next === "keydown");
}

for (const start of all("[data-size]")) {
  start.onclick = () => act("draw", { stroke: "start", size: start.dataset.size });
}
for (const radio of all("[name=turn]")) radio.onchange = () => act("draw", { stroke: "turn", color: turn.value });
button("cancel-edit").onclick = () => act("draw", { stroke: "cancel" });
form.onsubmit = (event) => {
  event.preventDefault();
  send("set-up").catch(complain);
};
