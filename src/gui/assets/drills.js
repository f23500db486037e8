// The Drills view: mistakes to retry, endgames to play out, and a quiz on the repertoire. The exercise is the server's,
// and takes the board without touching the game that is there.

import { ask, complain, OfflineError } from "./api.js";
import { button, byId, make, messageOf, setText } from "./dom.js";
import { act, caller, changed, onChange, picture, send } from "./state.js";
import { SIDES } from "./words.js";

/** @import { Side } from "./api.js" */
/** @import { View } from "./state.js" */

/** @typedef {{ kind: "mistakes" | "endgames" | "repertoire", empties: number, fromDatabase: boolean, side: Side }} Topic */
/** @typedef {{ board: string, last: string | null }} Scene */
/** @typedef {{ played: string, isRight: boolean | null, loss: number, better: string | null }} Grade */

/**
 * @typedef {object} Exercise As `src/drill/attempt.rs` explains it.
 * @property {string} title
 * @property {string} task
 * @property {Side} side
 * @property {string} board
 * @property {string | null} last
 * @property {Scene[]} between
 * @property {string[]} legal
 * @property {string} remark
 * @property {Grade | null} latest
 * @property {string | null} answer
 * @property {Grade[]} grades
 * @property {boolean} isFinished
 * @property {boolean} canTakeBack
 * @property {boolean} canBeDropped
 * @property {string} game
 */

/**
 * @typedef {object} Drill
 * @property {Topic} topic
 * @property {[number, number]} sizes
 * @property {Exercise | null} exercise
 * @property {string} progress
 * @property {string | null} problem
 * @property {number[]} reviewed
 */

/** How long each of the other side's moves waits, so that it can be followed. */
const PAUSE_MS = 450;
const START = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;
/** The orders that may take a while, since they look for an exercise. */
const DEALS = ["choose", "next", "switch"];

const form = byId("drill-topic", HTMLFormElement);
const fields = /** @type {Record<string, HTMLSelectElement>} */ (/** @type {unknown} */ (form.elements));

/** @type {Drill | undefined} */
let drill;
/** Why there is no drill at all. */
let failure = "";
/** The boards still to be shown on the way to the exercise's own. @type {Scene[]} */
let scenes = [];
let timer = 0;
let waiting = 0;
let isDealing = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Does one of the orders of `src/gui/drills.rs`, after those before it.
 * @param {string} name
 * @param {object} [details]
 */
function order(name, details) {
  waiting++;
  isDealing ||= DEALS.includes(name) || !drill;
  queue = queue
    .then(() => ask("drill", { do: name, ...details, ...caller() }))
    .then((answer) => {
      [drill, failure] = [answer, ""];
      const moves = name === "play" && !matchMedia("(prefers-reduced-motion)").matches;
      replay(moves ? (answer.exercise?.between ?? []) : []);
    })
    .catch((error) => {
      if (name === "look" && !(error instanceof OfflineError)) [drill, failure] = [undefined, messageOf(error)];
      else complain(error);
    })
    .finally(() => {
      if (--waiting === 0) isDealing = false;
      changed();
    });
  changed();
}

/** @param {Scene[]} rest */
function replay(rest) {
  clearTimeout(timer);
  scenes = rest;
  if (rest.length === 0) return;
  timer = window.setTimeout(() => {
    replay(rest.slice(1));
    changed();
  }, PAUSE_MS);
}

/** @type {View} */
export const drillsView = {
  enter: () => queueMicrotask(() => order("look")),

  update() {
    const { exercise, problem, topic } = drill ?? {};
    byId("drills-panel").ariaBusy = String(waiting > 0);
    form.hidden = !drill;
    if (drill && waiting === 0) drawTopic(drill);
    setText(byId("drill-problem"), problem ?? failure);
    byId("drill-no-mistakes").hidden = Boolean(exercise) || topic?.kind !== "mistakes";
    byId("drill-no-repertoire").hidden = Boolean(exercise || problem) || topic?.kind !== "repertoire";
    byId("drill-exercise").hidden = !exercise;
    if (exercise) drawExercise(exercise);
    const isRight = isDealing ? null : (exercise?.latest?.isRight ?? null);
    byId("status").dataset.grade = isRight === null ? "" : isRight ? "right" : "wrong";
  },

  table() {
    const exercise = drill?.exercise;
    const { board, last } = scenes[0] ?? exercise ?? { board: START, last: null };
    return {
      board,
      last,
      choices: Object.fromEntries((scenes.length > 0 ? [] : (exercise?.legal ?? [])).map((square) => [square, ""])),
      names: SIDES.map((side) => (side === exercise?.side ? "You" : "")),
      notice: null,
      opening: null,
      status: isDealing ? "Finding an exercise…" : (exercise?.remark ?? ""),
      isOver: exercise?.isFinished ?? true,
    };
  },

  picture() {
    const { answer, latest, legal } = drill?.exercise ?? {};
    if (answer) return { notes: { [answer]: { text: answer, kind: "best", spoken: "the answer" } } };
    // A wrong move that does not stand leaves its square empty.
    const isRefused = latest?.isRight === false && legal?.includes(latest.played);
    return isRefused ? { notes: { [latest.played]: { text: "✕", kind: "wrong", spoken: "wrong" } } } : {};
  },

  select(_, square) {
    const exercise = drill?.exercise;
    if (exercise && !exercise.isFinished && !isDealing && scenes.length === 0)
      order("play", { board: exercise.board, square });
  },
};

/** @param {Drill} drill */
function drawTopic({ topic, sizes: [fewest, most], progress, reviewed }) {
  if (fields.empties.length === 0) {
    for (let size = fewest; size <= most; size++) fields.empties.append(make("option", {}, String(size)));
  }
  for (const [name, value] of Object.entries(topic)) {
    if (fields[name].value !== String(value)) fields[name].value = String(value);
  }
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-kind") !== topic.kind);
  }
  byId("drill-reviewed").hidden = reviewed.every((count) => count === 0);
  for (const [index, side] of SIDES.entries()) {
    button(`drill-add-${side}`).disabled = reviewed[index] === 0;
    setText(button(`drill-add-${side}`).children[0], String(reviewed[index]));
  }
  setText(byId("drill-progress"), `Progress: ${progress}.`);
}

/** @param {Exercise} exercise */
function drawExercise({ title, task, grades, isFinished, canTakeBack, canBeDropped, answer }) {
  setText(byId("drill-title"), title);
  setText(byId("drill-task"), task);
  const list = byId("drill-grades");
  const key = JSON.stringify(grades);
  if (list.dataset.key !== key) list.replaceChildren(...grades.map(chipOf));
  list.dataset.key = key;
  button("drill-reveal").disabled = isFinished || answer !== null;
  button("drill-back").hidden = drill?.topic.kind !== "endgames";
  button("drill-back").disabled = !canTakeBack;
  button("drill-drop").hidden = !canBeDropped;
  button("drill-next").classList.toggle("primary", isFinished);
  setText(button("drill-next"), isFinished ? "Next" : "Skip");
}

/** @param {Grade} grade */
function chipOf({ played, loss, better }) {
  const verdict = loss > 0 ? `−${loss}${better ? `, ${better} was best` : ""}` : "✓";
  return make("li", { className: loss > 0 ? "wrong" : "right" }, make("b", {}, played), ` ${verdict}`);
}

form.onsubmit = (event) => event.preventDefault();
form.onchange = () => {
  const [kind, empties, fromDatabase, side] = ["kind", "empties", "fromDatabase", "side"].map(
    (name) => fields[name].value,
  );
  order("choose", { topic: { kind, empties: Number(empties), fromDatabase: fromDatabase === "true", side } });
};
for (const side of SIDES) button(`drill-add-${side}`).onclick = () => order("add", { side });
button("drill-reveal").onclick = () => order("reveal");
button("drill-back").onclick = () => order("takeBack");
button("drill-drop").onclick = () => order("drop");
button("drill-next").onclick = () => waiting > 0 || order("next");
button("drill-analyse").onclick = () => send("open", { text: drill?.exercise?.game, view: "analyse" }).catch(complain);
onChange(() => {
  // If it appeared with the first mistake, it would push the moves from under a click.
  button("retry").hidden = picture.moves.length === 0;
  button("retry").disabled = !picture.moves.some((entry) => entry.mark);
});
button("retry").onclick = () => {
  order("switch", { kind: "mistakes" });
  act("show", { view: "drills" });
};
