// The page's end of its desk. The game is the server's: this sends what the user does, one thing after another, and
// every part of the page then draws itself from the picture that comes back.

import { ask, complain, connection, tab } from "./api.js";

/** @import { Picture, Settings, Sheet, ViewName } from "./api.js" */
/** @import { BoardPicture } from "./board.js" */

/**
 * @typedef {object} View One way of using the board, with its own panel.
 * @property {() => void} update Draws the panel, and starts or stops the search that the view needs.
 * @property {() => Partial<BoardPicture>} [picture] What it adds to the board.
 * @property {() => string | undefined} [status] What it says in place of "Black to move".
 * @property {() => Partial<Picture>} [table] What it puts on the table in place of the game.
 * @property {(index: number, square: string) => void} [select] Answers the choice of a square, in place of playing there.
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {boolean} [wide] Its panel takes the place of the board too.
 */

/** Session storage outlives a reload and belongs to one tab. */
const GAME_KEY = "outflank.game";
const HEARTBEAT_MS = 1000;

let game = JSON.parse(sessionStorage.getItem(GAME_KEY) ?? "null");

/** Whether this is the tab's first visit, not a reload. */
export const isNewTab = game === null;

/** Tells the server whose desk is meant. */
export const caller = () => ({ tab, game });

let answered = await ask("act", { ...caller(), do: "tick" });

/** What is on show: the last answer, or for a moment the board that a click is known to lead to. */
export let picture = answered;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let isTickWaiting = false;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  for (const listener of listeners) listener();
}

/** @param {Picture} answer */
function remember(answer) {
  answered = answer;
  game = answer.game;
  sessionStorage.setItem(GAME_KEY, String(game));
  return answer.game;
}

/**
 * Sends a request after those before it. Only the last answer is drawn, so that no control jumps back meanwhile.
 * @param {"act" | "new" | "set-up" | "open" | "recall" | "fetch"} path
 * @param {object | (() => object)} [body] A function is asked when the request's turn has come.
 * @returns {Promise<number>} The game that is then on the board.
 */
export function send(path, body = {}) {
  waiting++;
  document.body.ariaBusy = "true";
  const sent = queue
    .then(() => ask(path, { ...(body instanceof Function ? body() : body), ...caller() }))
    .then(remember)
    .finally(() => {
      if (--waiting > 0) return;
      document.body.ariaBusy = "false";
      picture = answered;
      changed();
    });
  queue = sent.catch(() => {});
  return sent;
}

/**
 * Does one of the actions of `src/desk/action.rs`.
 * @param {string} name
 * @param {object} [details]
 */
export const act = (name, details) => send("act", { do: name, ...details }).catch(complain);

/** Asks how the desk looks now. */
export function refresh() {
  if (isTickWaiting) return;
  isTickWaiting = true;
  send("act", () => {
    isTickWaiting = false;
    return { do: "tick" };
  }).catch(complain);
}

/** @param {Partial<Settings>} choices */
export const choose = (choices) =>
  send("act", () => ({ do: "choose", settings: { ...answered.settings, ...choices } })).catch(complain);

/**
 * Chooses a square, and draws the move at once if its board is known.
 * @param {string} square
 */
export function select(square) {
  const board = picture.choices[square];
  const sent = send("act", { do: "select", square });
  if (board) {
    picture = { ...picture, board, last: square, choices: {}, at: -1 };
    changed();
  }
  return sent;
}

/**
 * Puts a listed game on the board. The one that was there stays among the recent games.
 * @param {Sheet} sheet
 * @param {ViewName} [view]
 */
export const openGame = ({ id, text }, view = "games") =>
  id === undefined ? send("open", { text, view }) : send("recall", { id });

remember(answered);
setInterval(refresh, HEARTBEAT_MS);
connection.addEventListener("change", changed);
document.addEventListener("visibilitychange", changed);
window.addEventListener("pagehide", () => navigator.sendBeacon("api/leave", JSON.stringify(caller())));
