// The list of moves with its side lines. Its buttons are replaced only when the moves change, so that a click that
// has begun on one is never lost to a redraw.

import { byId, make, reveal, setText } from "./dom.js";
import { act, picture } from "./state.js";

/** @import { Entry } from "./api.js" */

const list = byId("moves");

/** @type {Map<number, HTMLElement>} */
const chips = new Map();
let drawn = { shape: "", at: -1 };

/** @type {(line: Entry[]) => Entry[]} */
const flatten = (line) => line.flatMap((entry) => [entry, ...(entry.variations ?? []).flatMap(flatten)]);

export function drawMoves() {
  const { moves, afterwards, at, comment } = picture;
  if (at < 0) return;
  const shape = JSON.stringify([moves, afterwards], ["id", "move", "number", "side", "variations"]);
  if (shape !== drawn.shape) {
    chips.clear();
    list.replaceChildren(...partsOf(moves), ...afterwards.map(variationOf));
  }
  for (const { id, given, mark = "" } of [moves, ...afterwards].flatMap(flatten)) {
    const chip = /** @type {HTMLElement} */ (chips.get(id));
    chip.ariaCurrent = String(id === at);
    chip.dataset.mark = given ? "given" : mark;
  }
  const chip = chips.get(at) ?? list.firstElementChild;
  // Measuring forces a layout, which can wait for the frame's own.
  if (chip && (drawn.at !== at || drawn.shape !== shape)) {
    requestAnimationFrame(() => chip.isConnected && reveal(list, chip));
  }
  drawn = { shape, at };
  setText(byId("comment"), comment);
}

/**
 * @param {Entry[]} line
 * @returns {HTMLElement[]}
 */
const partsOf = (line) => line.flatMap((entry) => [chipOf(entry), ...(entry.variations ?? []).map(variationOf)]);

/** @param {Entry[]} line */
const variationOf = (line) => make("div", { className: "variation" }, ...partsOf(line));

/** @param {Entry} entry */
function chipOf({ id, move, number, side }) {
  const chip = make(
    "button",
    { className: "move", tabIndex: -1, onclick: () => act("go", { to: id }) },
    make("small", {}, move === "pass" ? "" : String(number)),
    make("i", { className: side }),
    move,
  );
  chips.set(id, chip);
  return chip;
}
