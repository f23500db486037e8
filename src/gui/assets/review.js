// The Review view: every move of the main line judged, from the end backwards, with the mistakes picked out.

import { rest, search } from "./api.js";
import { byId, make, setText, setValue } from "./dom.js";
import { Graph } from "./graph.js";
import { act, caller, choose, picture, refresh } from "./state.js";
import { SIDE_NAMES, SIDES, signed, verdict } from "./words.js";

/** @import { Account, Entry } from "./api.js" */
/** @import { View } from "./state.js" */

const WORST_SHOWN = 3;

const effort = byId("effort", HTMLSelectElement);
const graph = new Graph(byId("review-graph"));

/** Each side's heading and rows. They are only ever filled in, so that they can be clicked while the review runs. */
const accounts = SIDES.map(() => ({
  heading: make("h3", {}),
  rows: Array.from({ length: WORST_SHOWN }, () => make("button", {}, make("span", {}), make("b", {}))),
}));

/** @param {number} id */
const judgementOf = (id) => picture.review.judgements.find((judgement) => judgement.id === id);

/** @param {number} id */
const entryOf = (id) => picture.moves.find((entry) => entry.id === id);

/** @param {Entry} entry */
const titleOf = ({ number, move }) => `${number}. ${move}`;

/** @type {View} */
export const reviewView = {
  update() {
    const { moves, review, settings, game } = picture;
    if (review.wanted) search("review", `${game} ${review.wanted}`, caller(), refresh);
    else rest();
    setValue(effort, settings.effort);
    const share = Math.round((100 * review.judgements.length) / moves.length);
    const progress = review.wanted ? `Reviewing… ${share}%` : "Review complete";
    setText(byId("review-state"), moves.length > 0 ? progress : "No game to review yet");
    for (const part of [byId("review-graph"), byId("losses")]) part.hidden = moves.length === 0;
    setText(byId("review-opening"), review.opening ?? "");
    graph.plot(moves.map(pointOf));
    review.accounts.forEach(drawAccount);
  },

  picture() {
    const judgement = judgementOf(picture.at);
    // The better square is empty still, since this move was played in its place.
    if (!judgement?.loss) return {};
    const text = signed(judgement.bestScore, judgement.exact);
    return { notes: { [judgement.best]: { text, detail: "best", kind: "best", spoken: `${text}, was best` } } };
  },

  status() {
    const [entry, judgement] = [entryOf(picture.at), judgementOf(picture.at)];
    if (entry?.given) return `${entry.move} is part of the given opening.`;
    if (!entry || !judgement || entry.move === "pass") return undefined;
    const { blackScore, best, loss, exact } = judgement;
    const cost = `${titleOf(entry)} ${loss === 0 ? "is best" : `loses ${loss}; ${best} was best`}.`;
    return picture.isOver ? cost : `${cost} ${verdict(blackScore, exact)}${exact ? " with best play" : ""}.`;
  },
};

/** @param {Entry} entry */
function pointOf(entry) {
  const { id, mark } = entry;
  const judgement = judgementOf(id);
  const label = `${titleOf(entry)} loses ${judgement?.loss} discs`;
  return { id, score: judgement?.blackScore, mark: mark && judgement?.loss ? { kind: mark, label } : undefined };
}

/**
 * A side's total loss and worst moves.
 * @param {Account} account
 * @param {number} side
 */
function drawAccount({ loss, worst }, side) {
  const { heading, rows } = accounts[side];
  setText(heading, `${SIDE_NAMES[SIDES[side]]} lost ${loss}`);
  rows.forEach((row, place) => {
    const entry = entryOf(worst[place]);
    row.style.visibility = entry ? "" : "hidden";
    row.onclick = () => act("go", { to: worst[place] });
    setText(row.children[0], entry ? titleOf(entry) : "–");
    setText(row.children[1], entry ? `−${judgementOf(entry.id)?.loss}` : "");
    row.children[1].className = entry?.mark ?? "";
  });
}

byId("losses").append(...accounts.map(({ heading, rows }) => make("div", {}, heading, ...rows)));
effort.onchange = () => choose({ effort: effort.value });
